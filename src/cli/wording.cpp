#include "cli/wording.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "job/rows/row_layout.hpp"
#include "report/export.hpp"
#include "report/halves.hpp"
#include "text/quantities.hpp"
#include "text/strings.hpp"

namespace sylver {
namespace {

void write_first_rows(const TableFileReader& file, const TableInfo& table, std::ostream& out) {
  const bool is_counts = !find_column(table.schema, "outcome");
  const std::size_t most = is_counts ? 50 : 5;
  const std::vector<std::size_t> columns = page_columns(table.schema);
  std::vector<std::vector<std::string>> lines(1);
  const bool is_of_doubles = is_census_of_doubles(file, table);
  for (const std::size_t column : columns) {
    const std::string& name = table.schema[column].name;
    lines.front().push_back(name + std::string(is_of_doubles ? half_or_whole(name) : ""));
  }
  const Batch batch = file.read(table, 0, static_cast<std::int64_t>(most) + 1);
  for (std::size_t row = 0; row < std::min(most, batch.rows); ++row) {
    lines.emplace_back();
    for (const std::size_t column : columns)
      lines.back().push_back(RowView{table.schema, batch, row}.text(column));
  }
  if (batch.rows == 0) return;
  write_aligned(lines, "    ", out);
  if (batch.rows > most)
    out << "    and " << format_count(table.rows - std::ssize(lines) + 1, "more row") << '\n';
}

void write_expectation(const Expectation& expectation, std::ostream& out) {
  out << fmt::format("  Expected {}: holds in {}, fails in {}, undecided in {}.\n", expectation.text,
                     format_count(expectation.holds, "row"), format_count(expectation.fails),
                     format_count(expectation.undecided));
  for (const std::string& row : expectation.counterexamples) out << "    Counterexample: " << row << '\n';
}

bool is_met(const TableSummary& table) {
  const Expectation expectation = table.expectation.value_or(Expectation());
  return expectation.fails == 0 &&
         !(table.strict && (!table.limited.empty() || expectation.undecided + table.unconfirmed > 0));
}

bool write_tally(const TableSummary& table, std::ostream& out) {
  out << fmt::format("{}: {}, of which {} P, {} N and {} unknown.\n", table.name,
                     format_count(table.p_positions + table.n_positions + table.unknown, "position"),
                     format_count(table.p_positions), format_count(table.n_positions),
                     format_count(table.unknown));
  for (const auto& [limit, rows] : table.limited)
    out << fmt::format("  {} cut short by {}.\n", format_count(rows), cause_of(limit));
  if (table.expectation) write_expectation(*table.expectation, out);
  return is_met(table);
}

}  // namespace

std::string explain_conditional(const ConditionalOutcome& conditional, const FactBase& facts) {
  if (conditional.outcome == Outcome::unknown) return "  Nothing follows from the claims.\n";
  std::string text =
      fmt::format("  It would be {}, if these claims are true:\n", to_string(conditional.outcome));
  for (const Position& position : conditional.assumes) {
    const SourcedFact& claim = *facts.claim_on(position);
    text += fmt::format("    {} is {}, by {}\n", position.to_string(), to_string(claim.fact.outcome),
                        facts.sources().describe(claim.sources));
  }
  return text;
}

std::string json_of(const Candidate& row, const Verdict& verdict, const Settings& settings) {
  const RowLayout layout(
      {.infinite = !row.position.is_finite(), .nim = settings.search.nim, .assume = settings.assume});
  Batch batch(layout.schema());
  layout.append(batch, row, verdict);
  return json_row({layout.schema(), batch, 0}, all_columns(layout.schema()));
}

bool write_summary(const JobSummary& summary, std::ostream& out) {
  const TableFileReader file(summary.output, kResultFormat);
  bool all_met = true;
  for (const TableSummary& table : summary.tables) {
    all_met &= write_tally(table, out);
    const TableInfo* counts = file.find(table.name + "_counts");
    const bool has_counts = counts != nullptr && !find_column(counts->schema, "outcome");
    write_first_rows(file, has_counts ? *counts : file.table(table.name), out);
    out << '\n';
  }
  out << fmt::format("The tables are in {}. To print one:\n  sylver export {} --table {}\n",
                     summary.output.string(), shell_word(summary.output.string()),
                     file.table_names().front());
  return all_met;
}

bool write_json_summary(const JobSummary& summary, std::ostream& out) {
  using Object = nlohmann::ordered_json;
  Object tables = Object::array();
  for (const TableSummary& table : summary.tables) {
    Object& entry = tables.emplace_back(Object{{"name", table.name},
                                               {"rows", table.rows},
                                               {"p_positions", table.p_positions},
                                               {"n_positions", table.n_positions},
                                               {"unknown", table.unknown},
                                               {"limited", Object::object()},
                                               {"expectation", nullptr}});
    for (const auto& [limit, rows] : table.limited) entry["limited"][std::string(to_string(limit))] = rows;
    if (const std::optional<Expectation>& expected = table.expectation) {
      entry["expectation"] = {{"text", expected->text},
                              {"holds", expected->holds},
                              {"fails", expected->fails},
                              {"undecided", expected->undecided},
                              {"counterexamples", expected->counterexamples}};
    }
  }
  const bool all_met = std::ranges::all_of(summary.tables, is_met);
  out << Object{{"output", summary.output.string()}, {"passed", all_met}, {"tables", tables}}.dump(
             -1, ' ', false, Object::error_handler_t::replace)
      << '\n';
  return all_met;
}

bool write_shard_summary(const JobSummary& summary, std::ostream& out) {
  bool all_met = true;
  for (const TableSummary& table : summary.tables) {
    if (table.p_positions + table.n_positions + table.unknown > 0) all_met &= write_tally(table, out);
  }
  out << "This shard is in " << summary.output.string()
      << ". Once all are finished, sylver merge joins them.\n";
  return all_met;
}

std::string shell_word(const std::string& word) {
  const auto is_plain = [](char c) {
    return is_name_character(c) || std::string_view("/.-+=:,").find(c) != std::string_view::npos;
  };
  return !word.empty() && std::all_of(word.begin(), word.end(), is_plain)
             ? word
             : "'" + replace_all(word, "'", "'\\''") + "'";
}

}  // namespace sylver
