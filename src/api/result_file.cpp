#include "sylver/result_file.hpp"

#include "api/notices.hpp"
#include "api/results.hpp"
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

ResultTable read_result(const std::filesystem::path& file, const TableQuery& query, const Notice& notice) {
  static_assert(ResultColumn::kNull == kMissing &&
                static_cast<int>(ResultColumn::Kind::list) == static_cast<int>(ColumnType::list));
  const Notice warn = or_silent(notice);
  const ResultFile result(file, warn);
  const Selection rows = result.select(query);
  const std::vector<std::size_t> chosen = rows.columns().value_or(all_columns(rows.schema()));
  const UnknownLists lists(rows.schema());
  ResultTable table{rows.table().name,
                    choose_table(result.reader(), query.table).attributes.integer("complete") != 0};
  for (const std::size_t index : chosen) {
    const ColumnSpec& spec = rows.schema()[index];
    table.columns.push_back({spec.name, static_cast<ResultColumn::Kind>(spec.type), {}, spec.labels});
    if (spec.type == ColumnType::list) table.columns.back().offsets.push_back(0);
  }
  rows.for_each([&](const RowView& row) {
    for (std::size_t place = 0; place < chosen.size(); ++place) {
      ResultColumn& column = table.columns[place];
      if (column.kind != ResultColumn::Kind::list) {
        const std::int64_t cell = row.scalar(chosen[place]);
        column.kind == ResultColumn::Kind::decimal
            ? column.decimals.push_back(cell == kMissing ? NAN : decimal_in(cell))
            : column.values.push_back(cell);
        continue;
      }
      std::ranges::copy(row.list(chosen[place]), std::back_inserter(column.values));
      column.offsets.push_back(std::ssize(column.values));
      column.is_null.push_back(lists.is_unknown(row.batch, chosen[place], row.row));
    }
  });
  for (const std::string& caveat : rows.caveats()) warn(caveat);
  return table;
}

std::vector<ResultColumn> read_columns(const std::filesystem::path& file, const std::string& table) {
  return read_result(file, {table}).columns;
}

}  // namespace sylver
