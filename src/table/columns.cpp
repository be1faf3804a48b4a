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

}  // namespace sylver
