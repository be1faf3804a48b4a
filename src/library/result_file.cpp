#include "sylver/result_file.hpp"

#include "facts/provenance.hpp"
#include "table/unknown_lists.hpp"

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
  require_none_withdrawn(reader, info);
  const UnknownLists lists(info.schema);
  TableRow cells;
  reader.for_each_batch(info, [&](const Batch& batch) {
    for (std::size_t row = 0; row < batch.rows; ++row) {
      for (std::size_t index = 0; index < info.schema.size(); ++index) {
        const ColumnSpec& spec = info.schema[index];
        const bool is_unknown_list = spec.type == ColumnType::list && lists.is_unknown(batch, index, row);
        cells[spec.name] = is_unknown_list ? Cell() : cell_of(spec, batch.columns[index], row);
      }
      visit(cells);
    }
  });
}

std::vector<ResultColumn> read_columns(const std::filesystem::path& file, const std::string& table) {
  static_assert(ResultColumn::kNull == kMissing &&
                static_cast<int>(ResultColumn::Kind::list) == static_cast<int>(ColumnType::list));
  const TableFileReader reader(file, kResultFormat);
  const TableInfo& info = reader.table(table);
  require_none_withdrawn(reader, info);
  const UnknownLists lists(info.schema);
  std::vector<ResultColumn> columns;
  for (const ColumnSpec& spec : info.schema) {
    columns.push_back({spec.name, static_cast<ResultColumn::Kind>(spec.type), {}, spec.labels});
    if (spec.type == ColumnType::list) columns.back().offsets.push_back(0);
  }
  reader.for_each_batch(info, [&](const Batch& batch) {
    for (std::size_t index = 0; index < columns.size(); ++index) {
      const Column& part = batch.columns[index];
      ResultColumn& whole = columns[index];
      for (const std::int64_t offset : std::span(part.offsets).subspan(1))
        whole.offsets.push_back(std::ssize(whole.values) + offset);
      whole.values.insert(whole.values.end(), part.values.begin(), part.values.end());
      if (whole.kind != ResultColumn::Kind::list) continue;
      for (std::size_t row = 0; row < batch.rows; ++row)
        whole.is_null.push_back(lists.is_unknown(batch, index, row));
    }
  });
  return columns;
}

}  // namespace sylver
