#include "sylver/result_file.hpp"

#include "table/table_file.hpp"

namespace sylver {
namespace {

Cell cell_of(const ColumnSpec& spec, const Column& column, std::size_t row) {
  if (spec.type == ColumnType::list) return std::vector(column.list(row).begin(), column.list(row).end());
  const std::int64_t value = column.values[row];
  if (value == kMissing) return {};
  if (spec.type == ColumnType::label) return spec.labels[value];
  return spec.type == ColumnType::boolean ? Cell(value != 0) : Cell(value);
}

}  // namespace

std::vector<TableDescription> list_tables(const std::filesystem::path& file) {
  const TableFileReader reader(file, kResultFormat);
  std::vector<TableDescription> tables;
  for (const TableInfo& table : reader.tables()) {
    tables.push_back(
        {table.name, names_of(table.schema), table.rows, table.attributes.integer("complete") != 0});
  }
  return tables;
}

void read_table(const std::filesystem::path& file, const std::string& table,
                const std::function<void(const TableRow&)>& visit) {
  const TableFileReader reader(file, kResultFormat);
  const TableInfo& info = reader.table(table);
  TableRow cells;
  reader.for_each_batch(info, [&](const Batch& batch) {
    for (std::size_t row = 0; row < batch.rows; ++row) {
      for (std::size_t index = 0; index < info.schema.size(); ++index) {
        cells[info.schema[index].name] = cell_of(info.schema[index], batch.columns[index], row);
      }
      visit(cells);
    }
  });
}

}  // namespace sylver
