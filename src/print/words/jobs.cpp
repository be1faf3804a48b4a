#include "print/words/jobs.hpp"

#include <algorithm>
#include <ostream>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "base/text/quantities.hpp"
#include "base/text/strings.hpp"
#include "print/export.hpp"
#include "print/halves.hpp"
#include "print/words/verdicts.hpp"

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

void write_tally(const TableSummary& table, std::ostream& out) {
  out << fmt::format("{}: {}, of which {} P, {} N and {} unknown.\n", table.name,
                     format_count(table.p_positions + table.n_positions + table.unknown, "position"),
                     format_count(table.p_positions), format_count(table.n_positions),
                     format_count(table.unknown));
  for (const auto& [limit, rows] : table.limited)
    out << fmt::format("  {} cut short by {}.\n", format_count(rows), cause_of(limit));
  if (table.expectation) write_expectation(*table.expectation, out);
}

}  // namespace

void write_summary(const JobSummary& summary, std::ostream& out) {
  const TableFileReader file(summary.output, kResultFormat);
  for (const TableSummary& table : summary.tables) {
    write_tally(table, out);
    const TableInfo* counts = file.find(table.name + "_counts");
    const bool has_counts = counts != nullptr && !find_column(counts->schema, "outcome");
    write_first_rows(file, has_counts ? *counts : file.table(table.name), out);
    out << '\n';
  }
  out << fmt::format("The tables are in {}. To print one:\n  sylver export {} --table {}\n",
                     summary.output.string(), shell_word(summary.output.string()),
                     file.table_names().front());
}

void write_json_summary(const JobSummary& summary, std::ostream& out) {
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
  out << Object{{"output", summary.output.string()}, {"passed", summary.has_passed()}, {"tables", tables}}
             .dump(-1, ' ', false, Object::error_handler_t::replace)
      << '\n';
}

void write_shard_summary(const JobSummary& summary, std::ostream& out) {
  for (const TableSummary& table : summary.tables) {
    if (table.p_positions + table.n_positions + table.unknown > 0) write_tally(table, out);
  }
  out << "This shard is in " << summary.output.string()
      << ". Once all are finished, sylver merge joins them.\n";
}

}  // namespace sylver
