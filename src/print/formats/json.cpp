// JSON Lines: one object a row.
#include <algorithm>

#include <nlohmann/json.hpp>

#include "base/text/strings.hpp"
#include "print/export.hpp"

namespace sylver {
namespace {

// Names are nearly always plain, and rows come by the million.
void append_json_string(std::string& line, const std::string& text) {
  if (std::all_of(text.begin(), text.end(), is_name_character)) {
    line.append("\"").append(text).append("\"");
  } else {
    line += nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  }
}

}  // namespace

std::string json_row(const RowView& row, std::span<const std::size_t> columns) {
  std::string line = "{";
  for (const std::size_t column : columns) {
    const ColumnSpec& spec = row.schema[column];
    if (line.size() > 1) line += ',';
    append_json_string(line, spec.name);
    line += ':';
    if (spec.type == ColumnType::list && spec.name == "assumes") {
      line += "[" + lists_in_words(row.list(column), "[", "]", ",") + "]";
    } else if (spec.type == ColumnType::list) {
      line += '[';
      for (const std::int64_t number : row.list(column))
        line.append(line.back() == '[' ? "" : ",").append(std::to_string(number));
      line += ']';
    } else if (row.scalar(column) == kMissing) {
      line += "null";
    } else if (spec.type == ColumnType::label) {
      append_json_string(line, row.text(column));
    } else {
      line += row.text(column);
    }
  }
  return line + "}";
}

void write_json(const Export& table, std::ostream& out) {
  table.require_rows();
  // An array cannot end in dots, so winning moves always bring `moves_complete` along.
  std::vector<std::size_t> columns = table.rows.columns().value_or(all_columns(table.rows.schema()));
  const auto is_shown = [&](std::optional<std::size_t> column) {
    return std::find(columns.begin(), columns.end(), column) != columns.end();
  };
  const std::optional<std::size_t> complete = find_column(table.rows.schema(), "moves_complete");
  if (complete && is_shown(find_column(table.rows.schema(), "winning_moves")) && !is_shown(complete))
    columns.push_back(*complete);
  table.rows.for_each([&](const RowView& row) { out << json_row(row, columns) << '\n'; });
}

}  // namespace sylver
