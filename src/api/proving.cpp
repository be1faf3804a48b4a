#include "api/proving.hpp"

#include <fmt/format.h>

#include "base/text/quantities.hpp"
#include "base/text/strings.hpp"
#include "job/rows/row_layout.hpp"
#include "print/words/proofs.hpp"
#include "print/words/verdicts.hpp"
#include "proof/family_prover.hpp"
#include "search/family_search.hpp"
#include "table/atomic_file.hpp"

namespace sylver {
namespace {

constexpr std::int64_t kMostProvedRows = 1'000'000;

// Returns what the file proves, if it exists and is to be kept. Anything but a proof might be a night's work.
std::optional<Subject> check_proof_output(const ProofOutput& output) {
  check_writable(output.file);
  if (output.overwrite || !exists(output.file)) return {};
  try {
    return subject_of(TableFileReader(output.file, kProofFormat));
  } catch (const InputError&) {
    throw InputError(output.file.string() + " exists and is no proof; give another --output, or --overwrite");
  } catch (const DamagedFile& error) {
    throw InputError(error.what() + std::string("; give another --output, or --overwrite"));
  }
}

// The file is looked at again, since it may have changed during the search.
void save_proof(const Proof& proof, const ProofOutput& output, const Notice& notice) {
  const Subject ours{proof.statements, proof.is_of_table,
                     proof.family ? std::optional(proof.family->family) : std::nullopt};
  if (const std::optional<Subject> other = check_proof_output(output); other && other != ours) {
    const std::string about = other->family                   ? other->family->to_string()
                              : other->statements.size() == 1 ? other->statements.front().position.to_string()
                                                              : "a table";
    notice(fmt::format("{} held a proof about {}, which is kept as {}", output.file.string(), about,
                       set_aside(output.file, "old").string()));
  }
  write_proof(proof, output.file);
}

const char* excess_of_proof(Limit limit) {
  return limit == Limit::time     ? "takes longer than --time-limit"
         : limit == Limit::memory ? "needs more than --memory"
                                  : "is too large";
}

std::string cause_of(const TableProof::Omission& omission) {
  if (!omission.undecided) return fmt::format("its proof {}", excess_of_proof(omission.limit));
  return fmt::format("the search of {} was cut short by {}", omission.undecided->to_string(),
                     cause_of(omission.limit));
}

std::vector<const TableInfo*> tables_to_prove(const TableFileReader& file,
                                              const std::optional<std::string>& name) {
  std::vector<const TableInfo*> tables;
  std::int64_t rows = 0;
  for (const TableInfo& table : name ? std::span(&file.table(*name), 1) : std::span(file.tables())) {
    if (!RowReader::can_read(table.schema)) continue;
    tables.push_back(&table);
    rows += table.rows;
  }
  if (rows == 0)
    throw InputError(fmt::format("{} has no rows of positions to prove",
                                 name ? "the table " + *name : file.path().string()));
  if (rows > kMostProvedRows)
    throw InputError(fmt::format("a proof takes up to {} rows, and there are {}",
                                 format_count(kMostProvedRows), format_count(rows)));
  return tables;
}

// Each position once, with all that its rows say.
std::vector<Statement> statements_of_tables(const TableFileReader& file,
                                            const std::vector<const TableInfo*>& tables,
                                            const Budget& budget) {
  std::vector<Statement> statements;
  std::map<Position, std::size_t> indices;
  const auto add = [&](const Position& position, const Verdict& verdict) {
    budget.check();
    const auto [entry, is_new] = indices.try_emplace(position, statements.size());
    Statement& statement = is_new ? statements.emplace_back(Statement{position}) : statements[entry->second];
    if (verdict.outcome == Outcome::unknown) return;
    const auto is_illegal = [&](Number move) { return move < 2 || position.contains(move); };
    if ((statement.outcome != Outcome::unknown && statement.outcome != verdict.outcome) ||
        std::ranges::any_of(verdict.winning_moves, is_illegal) ||
        (verdict.outcome == Outcome::P && !verdict.winning_moves.empty()))
      throw Contradiction(
          fmt::format("the table is wrong about {}; sylver verify says how", position.to_string()));
    statement.outcome = verdict.outcome;
    std::vector<Number> moves;
    std::ranges::set_union(statement.winning_moves, verdict.winning_moves, std::back_inserter(moves));
    statement.winning_moves = std::move(moves);
  };
  for (const TableInfo* table : tables) {
    const RowReader reader(table->schema);
    file.for_each_batch(*table, [&](const Batch& batch) {
      for (std::size_t row = 0; row < batch.rows; ++row)
        add(reader.position(batch, row), reader.verdict(batch, row));
    });
  }
  return statements;
}

std::vector<Statement> read_statements(const std::filesystem::path& result,
                                       const std::optional<std::string>& name, const ProofSearch& search) {
  const TableFileReader file(result, kResultFormat);
  const std::vector<const TableInfo*> tables = tables_to_prove(file, name);
  for (const TableInfo& table : file.tables()) {
    if (!name && !RowReader::can_read(table.schema))
      search.notice(
          fmt::format("the table {} lists no positions of Sylver Coinage, and is not proved", table.name));
  }
  return statements_of_tables(file, tables, Budget(search.context, std::nullopt));
}

}  // namespace

WrittenProof write_proof_of(const Position& position, const ProofOutput& output, const ProofSearch& search) {
  check_proof_output(output);
  Proof proof;
  try {
    const Limit limit =
        limit_of([&] { proof = prove(position, search.facts, search.options, search.context); });
    if (limit != Limit::none)
      throw NotProved(fmt::format("no proof was written: the outcome is known, but its proof {}",
                                  excess_of_proof(limit)));
  } catch (const NoProof& missing) {
    throw NotProved(
        fmt::format("no proof was written: {}", trimmed(describe(missing.position, missing.verdict))));
  }
  save_proof(proof, output, search.notice);
  ProofSummary summary{statement_of(proof)};
  return {std::move(proof), std::move(summary)};
}

WrittenProof write_proof_of(const Family& family, const ProofOutput& output, const ProofSearch& search) {
  check_proof_output(output);
  const FamilyVerdict verdict = solve_family(family, search.facts, search.options, search.context);
  if (verdict.limit() != Limit::none)
    throw NotProved(fmt::format("no proof was written: the search of {} was cut short by {}",
                                family.to_string(), cause_of(verdict.limit())));
  Proof proof;
  const Limit limit =
      limit_of([&] { proof = prove_family(verdict, search.facts, search.options, search.context); });
  if (limit != Limit::none)
    throw NotProved(fmt::format("no proof was written: the statement is known, but its proof {}",
                                excess_of_proof(limit)));
  save_proof(proof, output, search.notice);
  ProofSummary summary{std::string(trimmed(describe(proof.family.value())))};
  return {std::move(proof), std::move(summary)};
}

WrittenProof write_proof_of_table(const std::filesystem::path& result,
                                  const std::optional<std::string>& table, const ProofOutput& output,
                                  const ProofSearch& search) {
  if (std::error_code absent; equivalent(result, output.file, absent))
    throw InputError("the proof would replace the result; give another --output");
  std::vector<Statement> rows = read_statements(result, table, search);
  check_proof_output(output);
  const auto first_unknown = std::stable_partition(
      rows.begin(), rows.end(), [](const Statement& row) { return row.outcome != Outcome::unknown; });
  const std::span<const Statement> decided(rows.begin(), first_unknown);
  const std::span<const Statement> unknown(first_unknown, rows.end());
  if (decided.empty()) throw NotProved("no proof was written: every row is unknown");
  TableProof proved;
  const Limit limit =
      limit_of([&] { proved = prove_rows(decided, search.facts, search.options, search.context); });
  if (limit != Limit::none)
    throw NotProved(
        fmt::format("no proof was written: that of all rows together {}", excess_of_proof(limit)));
  if (proved.proof.statements.empty()) {
    const TableProof::Omission& first = proved.left_out.front();
    throw NotProved(fmt::format("no proof was written, of any row. For {}, {}", first.position.to_string(),
                                cause_of(first)));
  }
  save_proof(proved.proof, output, search.notice);
  ProofSummary summary{statement_of(proved.proof)};
  for (const TableProof::Omission& omission : proved.left_out)
    summary.unproved.push_back({omission.position, omission.move, false, cause_of(omission)});
  for (const Statement& row : unknown)
    summary.unproved.push_back({row.position, std::nullopt, true, "the table has it as unknown"});
  return {std::move(proved.proof), std::move(summary)};
}

}  // namespace sylver
