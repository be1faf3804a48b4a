#include "exchange/import.hpp"

#include <fmt/format.h>

#include "engine/theorems.hpp"
#include "facts/verdicts.hpp"
#include "job/store/stamps.hpp"
#include "proof/checker.hpp"
#include "reading/claims.hpp"
#include "text/quantities.hpp"
#include "text/strings.hpp"

namespace sylver {
namespace {

// Its id is left to the store.
FactFile file_from(const std::filesystem::path& path, std::string release) {
  return {{{"", path.string(), std::move(release)}}};
}

// Whether a fact says more than the theorems do, and does not rest on one that fails when it is tested again.
bool is_worth_storing(const Position& position, const Fact& fact) {
  Fact by_theorem = fact_without_search(position, true);
  if (by_theorem.contradiction_with(fact)) return true;  // It is reported, with its source.
  if (is_theorem(fact.reason) && by_theorem.outcome == Outcome::unknown) return false;
  return by_theorem.absorb(fact);
}

FactFile import_result(const std::filesystem::path& path, const Budget& budget,
                       const FactStore::Notice& notice) {
  // A store is read whole by every search. Finite positions up to this genus take a few milliseconds.
  constexpr std::int64_t kLongTable = 50'000;
  constexpr Number kLargestCheapGenus = 40;
  const TableFileReader file(path, kResultFormat);
  FactFile contents = file_from(path, file.attributes().text("program_version"));
  for (const TableInfo& table : file.tables()) {
    if (!RowReader::can_read(table.schema)) continue;
    const RowReader reader(table.schema);
    std::int64_t cheap = 0;
    file.for_each_batch(table, [&](const Batch& batch) {
      if (budget.context().stop.stop_requested()) throw Stopped();
      for (std::size_t row = 0; row < batch.rows; ++row) {
        const Position position = reader.position(batch, row);
        const Fact fact = fact_in(reader.verdict(batch, row), moves_asked(table.attributes, position));
        if (may_have_overflowed(table.attributes, position.multiplicity()) ||
            !is_worth_storing(position, fact))
          continue;
        if (table.rows > kLongTable && position.genus().value_or(kLargestNumber) <= kLargestCheapGenus) {
          ++cheap;
        } else {
          contents.facts.push_back({position.generators(), {fact, {0}}});
        }
      }
    });
    if (cheap > 0)
      notice(fmt::format("{}: {} of the table {} are quicker to solve than to look up, and are left out",
                         path.string(), format_count(cheap, "row"), table.name));
  }
  return contents;
}

Fact fact_of(const ProofClaim& claim) {
  switch (claim.rule) {
    case Rule::move:
      return Fact::with_some_moves({claim.move}, Reason::search);
    case Rule::stealing:
      return {Outcome::N, Reason::search};
    case Rule::member:
      return Fact::with_all_moves({}, Reason::sweep);
    case Rule::cell:
      return Fact::with_all_moves({}, Reason::sieve);
    case Rule::short_position:
      return Fact::with_all_moves({}, Reason::short_position);
    case Rule::period:
      return Fact::with_all_moves({}, Reason::period);
    default:
      return {};
  }
}

FactFile import_proof(const std::filesystem::path& path, const Budget& budget,
                      const FactStore::Notice& notice) {
  Check check{.message = "it takes longer than --time-limit"};
  budget.report("checking " + path.string());
  limit_of([&] { check = check_proof(path, budget); });
  if (check.status == Check::Status::not_checked) {
    notice(fmt::format("{}: its facts do not count as checked: {}", path.string(), trimmed(check.message)));
  } else if (check.status != Check::Status::valid) {
    throw FileError(fmt::format("{} is not added: {}", path.string(), trimmed(check.message)));
  }
  const TableFileReader file(path, kProofFormat);
  FactFile contents = file_from(path, file.attributes().text("program_version"));
  for (const ProofClaim& claim : claims_in(file)) {
    if (const Fact fact = fact_of(claim); is_worth_storing(claim.position, fact))
      contents.facts.push_back(
          {claim.position.generators(), {fact, {0}, check.status == Check::Status::valid}});
  }
  return contents;
}

FactFile import_table(const std::filesystem::path& path, const FactStore::Notice& notice) {
  const TextFile file = TextFile::read(path, "a table of claims, a result, a proof or a store");
  FactFile contents = file_from(path, "");
  std::int64_t silent = 0;
  const Claims claims = read_claims(file, {.columns = RowLayout::standard_names()}, [&](const Claim& claim) {
    const Position position(claim.key);
    const Fact p = Fact::with_all_moves({}, Reason::none);
    std::vector<Number> moves = claim.winning_moves;
    std::ranges::sort(moves);
    moves.erase(std::unique(moves.begin(), moves.end()), moves.end());
    for (const Number move : moves) {
      if (move == 1 || position.contains(move))
        throw InputError(fmt::format("{} cannot win {}, since it is {}", move, position.to_string(),
                                     move == 1 ? "a loss by the rules" : "not legal"));
      contents.claims.push_back({position.play(move).generators(), {p, {0}}});
    }
    if (claim.outcome == Outcome::unknown) {
      ++silent;
    } else {
      contents.claims.push_back(
          {position.generators(),
           {claim.outcome == Outcome::P ? p : Fact{Outcome::N, Reason::none, moves}, {0}}});
    }
  });
  for (const std::string& note : claims.report.notes) notice(note);
  if (contents.claims.empty())
    throw InputError(path.string() +
                     " makes no claim; give it a column `outcome` or `winning_moves` beside `position`");
  notice(fmt::format("{}: read {} and skipped {}{}", path.string(), format_count(claims.report.rows, "row"),
                     format_count(claims.report.skipped_lines, "line"),
                     silent == 0 ? "" : fmt::format("; {} of the rows claim no outcome", silent)));
  return contents;
}

}  // namespace

std::vector<FactFile> import_file(const std::filesystem::path& path, const Budget& budget,
                                  const FactStore::Notice& notice) {
  if (is_directory(path)) return FactStore(path, notice).read_new_files();
  std::string format;
  try {
    if (is_regular_file(path) && file_size(path) > 0)
      format = format_of(path, "result, proof or file of facts");
  } catch (const TextInPlaceOfTables&) {
    format.clear();
  }
  if (format.empty()) return {import_table(path, notice)};
  if (format == kFactsFormat.name) return {FactFile::read(path)};
  return {format == kProofFormat.name ? import_proof(path, budget, notice)
                                      : import_result(path, budget, notice)};
}

}  // namespace sylver
