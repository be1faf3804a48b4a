// A b-file for the OEIS: "index value" on each line. A sequence has no holes, so it stops at the first
// unknown.
#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "base/text/strings.hpp"
#include "print/export.hpp"
#include "print/grid.hpp"
#include "print/halves.hpp"
#include "sylver/error.hpp"

namespace sylver {
namespace {

// One column is a value, and its terms count from 1.
std::vector<std::size_t> bfile_columns(const Schema& schema, const ColumnChoice& chosen) {
  if (const auto usual = chosen ? std::nullopt : usual_bfile_columns(schema))
    return {usual->first, usual->second};
  if (!chosen || chosen->size() > 2)
    throw InputError("a b-file needs --columns INDEX,VALUE, or --columns VALUE to count from 1");
  for (const std::size_t column : *chosen) {
    if (schema[column].type != ColumnType::integer && schema[column].type != ColumnType::boolean) {
      throw InputError("a b-file holds whole numbers, which " + schema[column].name +
                       " does not; select rows with --where instead");
    }
  }
  return *chosen;
}

// The OEIS takes only ASCII.
std::string in_ascii(std::string_view text) {
  std::u32string characters =
      characters_of(replace_all(replace_all(replace_all(text, "≤", "<="), "≥", ">="), "≠", "!="));
  std::ranges::replace_if(
      characters, [](char32_t c) { return c < U' ' || c > U'~'; }, U'?');
  return utf8_of(characters);
}

}  // namespace

std::optional<std::pair<std::size_t, std::size_t>> usual_bfile_columns(const Schema& schema) {
  // Counts make a sequence only if they are by one number.
  if (const std::optional<std::size_t> counts = find_column(schema, "p_positions")) {
    const bool is_sequence =
        find_column(schema, "positions") == 1 && schema.front().type == ColumnType::integer;
    return is_sequence ? std::optional(std::pair(std::size_t{0}, *counts)) : std::nullopt;
  }
  const std::vector<std::size_t> variables = variable_columns(schema);
  const std::optional<std::size_t> value =
      find_column(schema, find_column(schema, "nim_value") ? "nim_value" : "answer");
  if (variables.size() == 1 && value) return std::pair(variables.front(), *value);
  return std::nullopt;
}

void write_bfile(const Export& table, std::ostream& out) {
  table.require_rows();
  const std::vector<std::size_t> columns = bfile_columns(table.rows.schema(), table.rows.columns());
  if (table.caption) {
    const std::string caption = in_ascii(*table.caption);
    if (caption != *table.caption) table.warn("a b-file is ASCII, so its caption is " + in_quotes(caption));
    out << "# " << caption << '\n';
  }
  if (!table.rows.provenance().empty()) out << "# " << in_ascii(table.rows.provenance()) << '\n';
  if (table.rows.is_of_doubles()) out << "# " << kKeyToHalves << '\n';
  // Without this note, which the reader of tables knows, each line could pass for a position.
  if (columns.size() == 2) {
    const Schema& schema = table.rows.schema();
    out << "# A b-file of the columns "
        << in_ascii(schema[columns.front()].name + ',' + schema[columns.back()].name) << '\n';
  }
  const bool has_counts = find_column(table.rows.schema(), "p_positions").has_value();
  std::int64_t last_index = 0;
  bool has_warned = false;
  std::int64_t terms = 0;
  bool has_stopped = false;
  const auto stop = [&](const RowView&) { has_stopped = true; };
  const auto write_term = [&](const RowView& row) {
    // Positions to which the index does not apply, like infinite ones to the genus, are in no term.
    if (has_counts && row.scalar(std::size_t{0}) == kMissing && !row.is_undecided(0)) return;
    const bool is_unknown = row.scalar("outcome") == 0 ||
                            (has_counts && (row.is_undecided(0) || row.scalar("undecided") > 0)) ||
                            row.scalar("unknown") > 0;
    has_stopped |=
        is_unknown || row.scalar(columns.front()) == kMissing || row.scalar(columns.back()) == kMissing;
    if (has_stopped) return;
    ++terms;
    const std::int64_t index = columns.size() == 2 ? row.scalar(columns.front()) : terms;
    if (terms > 1 && index - 1 != last_index && !std::exchange(has_warned, true)) {
      table.warn(
          fmt::format("the OEIS needs indices that go up by one, but {} follows {}; --columns {} numbers the "
                      "terms from 1",
                      index, last_index, table.rows.schema()[columns.back()].name));
    }
    last_index = index;
    out << index << ' ' << row.scalar(columns.back()) << '\n';
  };
  table.rows.for_each(write_term, stop);
  if (has_stopped) out << "# The next term is not known.\n";
}

}  // namespace sylver
