#include "report/selection.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "sylver/error.hpp"
#include "text/quantities.hpp"
#include "text/strings.hpp"

namespace sylver {

std::int64_t RowView::scalar(std::string_view name) const {
  const std::optional<std::size_t> column = find_column(schema, name);
  return column ? scalar(*column) : kMissing;
}

std::string lists_in_words(std::span<const std::int64_t> numbers, const char* opening, const char* closing,
                           const char* between) {
  std::vector<std::string> lists;
  for (auto first = numbers.begin(); first != numbers.end();) {
    const auto end = std::find(first, numbers.end(), 0);
    lists.push_back(fmt::format("{}{}{}", opening, fmt::join(first, end, ","), closing));
    first = end == numbers.end() ? end : end + 1;
  }
  return fmt::format("{}", fmt::join(lists, between));
}

std::string RowView::text(std::size_t column) const {
  const ColumnSpec& spec = schema[column];
  if (spec.type == ColumnType::list && spec.name == "assumes")
    return lists_in_words(list(column), "{", "}", " ");
  if (spec.type == ColumnType::list) {
    std::string numbers;
    for (const std::int64_t number : list(column))
      numbers.append(numbers.empty() ? "" : ",").append(std::to_string(number));
    if (spec.name == "position") return "{" + numbers + "}";
    if (spec.name == "winning_moves" && scalar("moves_complete") != 1)
      numbers += numbers.empty() ? "..." : ",...";
    return "[" + numbers + "]";
  }
  const std::int64_t value = scalar(column);
  if (value == kMissing) return "";
  if (spec.type == ColumnType::label) return spec.labels[value];
  if (spec.type == ColumnType::boolean) return value != 0 ? "true" : "false";
  return std::to_string(value);
}

const TableInfo& choose_table(const TableFileReader& file, const std::optional<std::string>& name) {
  if (name) return file.table(*name);
  const std::vector<TableInfo>& tables = file.tables();
  if (tables.size() == 1 || (tables.size() == 2 && tables[1].name == tables[0].name + "_counts"))
    return tables.front();
  std::vector<std::string> names;
  names.reserve(tables.size());
  for (const TableInfo& table : tables) names.push_back(table.name);
  throw InputError(fmt::format("{} has the tables {}; choose one with --table", file.path().string(),
                               fmt::join(names, ", ")));
}

std::vector<std::size_t> choose_columns(const Schema& schema, const std::optional<std::string>& names) {
  std::vector<std::size_t> columns(names ? 0 : schema.size());
  std::iota(columns.begin(), columns.end(), 0);
  if (!names) return columns;
  for (const std::string& name : split(*names, ',')) {
    const std::size_t column = choose(name, names_of(schema), "column");
    if (std::find(columns.begin(), columns.end(), column) != columns.end())
      throw InputError("the column " + name + " is named twice");
    columns.push_back(column);
  }
  return columns;
}

Selection::Selection(const TableFileReader& file, const TableInfo& table,
                     const std::optional<std::string>& where)
    : file_(file), table_(table) {
  if (where) where_ = Expression::parse_condition(*where, table.schema);
}

void Selection::for_each(const Visitor& visit, const Visitor& unjudged) const {
  unjudged_ = 0;
  RowValues values(schema());
  file_.for_each_batch(table_, [&](const Batch& batch) {
    for (std::size_t row = 0; row < batch.rows; ++row) {
      const Truth truth = where_ ? where_->test(values.of(batch, row)) : Truth::yes;
      if (truth == Truth::yes) visit({schema(), batch, row});
      if (truth == Truth::undecided && unjudged) unjudged({schema(), batch, row});
      unjudged_ += truth == Truth::undecided ? 1 : 0;
    }
  });
}

std::vector<std::string> Selection::caveats() const {
  std::vector<std::string> notes;
  if (table_.attributes.integer("complete") == 0) {
    std::int64_t limited = 0;
    for (const auto& [name, value] : table_.attributes)
      limited += name.starts_with("limited_by_") ? table_.attributes.integer(name) : 0;
    notes.push_back(fmt::format("The table is incomplete: {} cut short by a limit, {} of them unknown.",
                                format_count(limited, "position"),
                                format_count(table_.attributes.integer("unknown"))));
  }
  if (unjudged_ > 0) {
    notes.push_back(fmt::format("Left out: {} that the filter cannot judge, being undecided.",
                                format_count(unjudged_, "row")));
  }
  return notes;
}

}  // namespace sylver
