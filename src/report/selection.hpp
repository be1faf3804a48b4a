// The rows and columns of a stored table that a report shows.
#pragma once

#include "expression/expression.hpp"
#include "table/table_file.hpp"

namespace sylver {

/// One row of a batch.
/// For the column `assumes`, in which each list is ended by a 0.
std::string lists_in_words(std::span<const std::int64_t> numbers, const char* opening, const char* closing,
                           const char* between);

struct RowView {
  const Schema& schema;
  const Batch& batch;
  std::size_t row;

  std::int64_t scalar(std::size_t column) const { return batch.columns[column].values[row]; }
  std::span<const std::int64_t> list(std::size_t column) const { return batch.columns[column].list(row); }
  /// Null where the table has no such column.
  std::int64_t scalar(std::string_view name) const;

  /// A cell as plain text: nothing for null, {9,11} for a position, [13,30] for moves. A list of winning
  /// moves that may lack some ends in dots, as [13,...], so it never looks like a complete one.
  std::string text(std::size_t column) const;
};

/// `name`, or without one the file's only table, tables of counts aside. Throws InputError.
const TableInfo& choose_table(const TableFileReader& file, const std::optional<std::string>& name);

/// The columns named in "a,b", or all. Throws InputError.
std::vector<std::size_t> choose_columns(const Schema& schema, const std::optional<std::string>& names);

class Selection {
 public:
  Selection(const TableFileReader& file, const TableInfo& table, const std::optional<std::string>& where);

  const TableInfo& table() const { return table_; }
  const Schema& schema() const { return table_.schema; }

  /// Streams the rows for which `where` holds. `unjudged` hears of those for which that is undecided.
  using Visitor = std::function<void(const RowView&)>;
  void for_each(const Visitor& visit, const Visitor& unjudged = {}) const;

  /// What a reader must know of the table, and of the rows that the last pass could not judge. Often nothing.
  std::vector<std::string> caveats() const;

 private:
  const TableFileReader& file_;
  const TableInfo& table_;
  std::optional<Expression> where_;
  mutable std::int64_t unjudged_ = 0;
};

}  // namespace sylver
