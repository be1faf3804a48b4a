#pragma once

#include <map>
#include <set>

#include "print/selection.hpp"

namespace sylver {

/// A table by two of its columns, which are a family's variables unless others are named.
class Grid {
 public:
  static constexpr std::size_t kMostCells = 1'000'000;

  using Cells = std::map<std::pair<std::int64_t, std::int64_t>, std::string>;

  /// The chosen columns are X,Y or X,Y,VALUE; the value is the outcome by default. Throws InputError.
  explicit Grid(const Selection& rows);
  [[noreturn]] static void refuse_as_too_large();

  const std::string& first_name() const { return schema_[columns_[0]].name; }
  const std::string& second_name() const { return schema_[columns_[1]].name; }
  std::size_t value_column() const { return columns_[2]; }
  const std::set<std::int64_t>& firsts() const { return firsts_; }
  const std::set<std::int64_t>& seconds() const { return seconds_; }
  /// "?" for a value that is not known, and absent where the table has no row.
  std::optional<std::string> at(std::int64_t first, std::int64_t second) const;
  const Cells& cells() const { return cells_; }

 private:
  const Schema& schema_;
  std::vector<std::size_t> columns_;
  std::set<std::int64_t> firsts_;
  std::set<std::int64_t> seconds_;
  Cells cells_;
};

/// The columns that a table's rows vary by.
std::vector<std::size_t> variable_columns(const Schema& schema);

}  // namespace sylver
