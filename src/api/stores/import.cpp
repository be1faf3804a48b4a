#include "api/stores/import.hpp"

#include <fmt/format.h>

#include "api/stores/import_result.hpp"
#include "base/text/quantities.hpp"
#include "base/text/strings.hpp"
#include "facts/provenance.hpp"
#include "import/claims.hpp"
#include "job/rows/row_layout.hpp"
#include "proof/checker.hpp"
#include "table/atomic_file.hpp"

namespace sylver {
namespace {

// Empty for a text.
std::string format_or_text(const std::filesystem::path& path) {
  return holds_tables(path) ? format_of(path, "result, proof or file of facts") : "";
}

Fact fact_of(const Assertion& assertion) {
  switch (assertion.rule) {
    case Rule::move:
      return Fact::with_some_moves({assertion.move}, Reason::search);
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

std::vector<FactRecord> import_proof(const std::filesystem::path& path, const Intake& intake) {
  // What is added must be what was checked, even if the file changes meanwhile.
  const AtomicFile copy(std::filesystem::temp_directory_path() / "proof.h5");
  copy.fill_from(path);
  const Budget budget(intake.context, intake.time_limit);
  Check check{.message = "it takes longer than --time-limit"};
  budget.report("checking " + path.string());
  limit_of([&] { check = check_proof(copy.temporary(), budget); });
  const std::string cause(trimmed(replace_all(check.message, copy.temporary().string(), path.string())));
  const bool is_valid = check.status == Check::Status::valid;
  if (!is_valid && check.status != Check::Status::not_checked)
    throw FileError(fmt::format("{} is not added: {}", path.string(), cause));
  if (!is_valid)
    intake.notice(
        fmt::format("{} is not checked, so it gives claims and no facts: {}", path.string(), cause));

  const TableFileReader file(copy.temporary(), kProofFormat);
  const FileSources sources(path, file.attributes().text("program_version"), intake);
  std::vector<FactRecord> records;
  for (const Assertion& assertion :
       is_valid || sources.of_claims ? assertions_in(file) : std::vector<Assertion>()) {
    if (const Fact fact = fact_of(assertion);
        fact.is_well_formed() && is_worth_storing(assertion.position, fact))
      records.push_back({assertion.position.generators(),
                         {fact, is_valid ? sources.of_facts : *sources.of_claims, is_valid}});
  }
  return records;
}

std::vector<FactRecord> import_table(const std::filesystem::path& path, const Intake& intake) {
  const TextFile file = TextFile::read(path, "a table of claims, a result, a proof or a store");
  const Notice& notice = intake.notice;
  const SourceSet source{intake.sources.index_of(
      {intake.sources.unwithdrawn(source_id_of(file.text)), path.string(), "", true})};
  std::vector<FactRecord> records;
  std::int64_t silent = 0;
  const ClaimsFile claims =
      read_claims(file, {.columns = RowLayout::standard_names()}, [&](const Claim& claim) {
        const Position position(claim.key);
        const Fact p = Fact::with_all_moves({}, Reason::none);
        std::vector<Number> moves = claim.winning_moves;
        std::ranges::sort(moves);
        moves.erase(std::unique(moves.begin(), moves.end()), moves.end());
        for (const Number move : moves) {
          if (move == 1 || position.contains(move))
            throw InputError(fmt::format("{} cannot win {}, since it is {}", move, position.to_string(),
                                         move == 1 ? "a loss by the rules" : "not legal"));
          records.push_back({position.play(move).generators(), {p, source}});
        }
        if (claim.outcome == Outcome::unknown) {
          ++silent;
        } else {
          records.push_back(
              {position.generators(),
               {claim.outcome == Outcome::P ? p : Fact{Outcome::N, Reason::none, moves}, source}});
        }
      });
  for (const std::string& note : claims.report.notes) notice(note);
  if (records.empty())
    throw InputError(path.string() +
                     " makes no claim; give it a column `outcome` or `winning_moves` beside `position`");
  notice(fmt::format("{}: read {} and skipped {}{}", path.string(), format_count(claims.report.rows, "row"),
                     format_count(claims.report.skipped_lines, "line"),
                     silent == 0 ? "" : fmt::format("; {} of the rows claim no outcome", silent)));
  return records;
}

}  // namespace

bool is_store(const std::filesystem::path& path) {
  return is_directory(path) || format_or_text(path) == kFactsFormat.name;
}

std::set<std::string> withdrawals_behind(const std::filesystem::path& path) {
  if (format_or_text(path) != kResultFormat.name) return {};
  return withdrawals_in_any(stores_named_in(TableFileReader(path, kResultFormat)));
}

std::vector<FactRecord> import_file(const std::filesystem::path& path, const Intake& intake) {
  const std::string format = format_or_text(path);
  if (format.empty()) return import_table(path, intake);
  return format == kProofFormat.name ? import_proof(path, intake) : import_result(path, intake);
}

}  // namespace sylver
