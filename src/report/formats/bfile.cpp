// A b-file for the OEIS: "index value" on each line. A sequence has no holes, so it stops at the first
// unknown.
#include "report/export.hpp"
#include "report/grid.hpp"
#include "sylver/error.hpp"
#include "text/strings.hpp"

namespace sylver {
namespace {

// One column is a value, and its terms count from 1.
std::vector<std::size_t> bfile_columns(const Schema& schema, const std::optional<std::string>& names) {
  if (const auto usual = names ? std::nullopt : usual_bfile_columns(schema))
    return {usual->first, usual->second};
  std::vector<std::size_t> columns = choose_columns(schema, names);
  if (!names || columns.size() > 2)
    throw InputError("a b-file needs --columns INDEX,VALUE, or --columns VALUE to count from 1");
  for (const std::size_t column : columns) {
    if (schema[column].type == ColumnType::list || schema[column].type == ColumnType::label) {
      throw InputError("a b-file holds numbers, which " + schema[column].name +
                       " does not; select rows with --where instead");
    }
  }
  return columns;
}

}  // namespace

std::optional<std::pair<std::size_t, std::size_t>> usual_bfile_columns(const Schema& schema) {
  if (const std::optional<std::size_t> counts = find_column(schema, "p_positions"))
    return std::pair(std::size_t{0}, *counts);
  const std::vector<std::size_t> variables = variable_columns(schema);
  const std::optional<std::size_t> value =
      find_column(schema, find_column(schema, "nim_value") ? "nim_value" : "answer");
  if (variables.size() == 1 && value) return std::pair(variables.front(), *value);
  return std::nullopt;
}

void write_bfile(const Export& table, std::ostream& out) {
  table.require_list();
  const std::vector<std::size_t> columns = bfile_columns(table.rows.schema(), table.columns);
  if (table.caption) out << "# " << with_plain_spaces(*table.caption) << '\n';
  std::int64_t terms = 0;
  bool has_stopped = false;
  bool is_like_pairs = columns.size() == 2;
  const auto stop = [&](const RowView&) { has_stopped = true; };
  const auto write_term = [&](const RowView& row) {
    const bool is_unknown = row.scalar("outcome") == 0 || row.scalar("unknown") > 0;
    has_stopped |=
        is_unknown || row.scalar(columns.front()) == kMissing || row.scalar(columns.back()) == kMissing;
    if (has_stopped) return;
    ++terms;
    is_like_pairs &= row.scalar(columns.front()) > 1 && row.scalar(columns.back()) > 1;
    out << (columns.size() == 2 ? row.scalar(columns.front()) : terms) << ' ' << row.scalar(columns.back())
        << '\n';
  };
  table.rows.for_each(write_term, stop);
  // Without this note, which the reader of tables knows, each line would pass for a position.
  if (is_like_pairs && terms > 0) {
    const Schema& schema = table.rows.schema();
    out << "# A b-file of the columns " << schema[columns.front()].name << ',' << schema[columns.back()].name
        << '\n';
  }
  if (has_stopped) out << "# The next term is not known.\n";
}

}  // namespace sylver
