#include "table/columns.hpp"

namespace sylver {

std::vector<std::string> names_of(const Schema& schema) {
  std::vector<std::string> names;
  for (const ColumnSpec& column : schema) names.push_back(column.name);
  return names;
}

std::optional<std::size_t> find_column(const Schema& schema, std::string_view name) {
  for (std::size_t index = 0; index < schema.size(); ++index) {
    if (schema[index].name == name) return index;
  }
  return std::nullopt;
}

void Batch::push(std::span<const std::int64_t> row) {
  for (std::size_t index = 0; index < row.size(); ++index) columns[index].values.push_back(row[index]);
  ++rows;
}

void Batch::push_row_of(const Batch& other, std::size_t row, const Schema& schema) {
  for (std::size_t index = 0; index < schema.size(); ++index) {
    if (schema[index].type == ColumnType::list) {
      columns[index].push_list(other.columns[index].list(row));
    } else {
      columns[index].values.push_back(other.columns[index].values[row]);
    }
  }
  ++rows;
}

}  // namespace sylver
