#include "print/grid.hpp"

#include <fmt/format.h>

#include "base/text/quantities.hpp"
#include "sylver/error.hpp"

namespace sylver {

std::vector<std::size_t> variable_columns(const Schema& schema) {
  std::vector<std::size_t> columns;
  for (std::size_t column = 0; column < schema.size(); ++column) {
    const std::string& name = schema[column].name;
    if (schema[column].is_variable || name == "a" || name == "b" || name == "move") columns.push_back(column);
  }
  return columns;
}

void Grid::refuse_as_too_large() {
  throw InputError(
      fmt::format("a grid has at most {} cells; choose a part with --where", format_count(kMostCells)));
}

Grid::Grid(const Selection& rows)
    : schema_(rows.schema()), columns_(rows.columns().value_or(variable_columns(schema_))) {
  const std::optional<std::size_t> outcome = find_column(schema_, "outcome");
  const bool has_value = rows.columns() && columns_.size() == 3;
  if (!has_value && (columns_.size() != 2 || !outcome)) {
    throw InputError("a grid needs two variables; name them with --columns X,Y, or with --columns X,Y,VALUE");
  }
  if (!has_value) columns_.push_back(*outcome);
  if (schema_[columns_[0]].type != ColumnType::integer || schema_[columns_[1]].type != ColumnType::integer) {
    throw InputError("the first two columns of a grid must hold numbers");
  }
  std::int64_t unplaced = 0;
  rows.for_each([&](const RowView& row) {
    const std::int64_t first = row.scalar(columns_[0]);
    const std::int64_t second = row.scalar(columns_[1]);
    if (first == kMissing || second == kMissing) {
      ++unplaced;
      return;
    }
    std::string text = row.text_alone(value_column());
    if (text == "unknown" || rows.is_undecided(row, value_column())) text = "?";
    if (cells_.try_emplace({first, second}, text).first->second != text) {
      throw InputError(
          fmt::format("the rows with {} = {} and {} = {} differ, but share a cell; use --where to fix the "
                      "other variables, or to keep one outcome",
                      first_name(), first, second_name(), second));
    }
    firsts_.insert(first);
    seconds_.insert(second);
    if (cells_.size() > kMostCells) refuse_as_too_large();
  });
  if (unplaced > 0) {
    rows.add_caveat(fmt::format("Left out: {} with no value of {} or of {}.", format_count(unplaced, "row"),
                                first_name(), second_name()));
  }
}

std::optional<std::string> Grid::at(std::int64_t first, std::int64_t second) const {
  const auto found = cells_.find({first, second});
  return found == cells_.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace sylver
