// The rows and columns of a stored table that a report shows.
#pragma once

#include "table/expression/expression.hpp"
#include "table/table_file.hpp"

namespace sylver {

/// For the column `assumes`, which holds several positions, each ended by a 0. With "{", "}" and " ", the
/// numbers 4 6 0 8 12 0 become "{4,6} {8,12}".
std::string lists_in_words(std::span<const std::int64_t> numbers, const char* opening, const char* closing,
                           const char* between);

/// One row of a batch.
struct RowView {
  const Schema& schema;
  const Batch& batch;
  std::size_t row;

  /// kMissing for a null, and for an undecided value too.
  std::int64_t scalar(std::size_t column) const {
    return is_undecided(column) ? kMissing : batch.columns[column].values[row];
  }
  bool is_undecided(std::size_t column) const { return batch.columns[column].values[row] == kUndecided; }
  std::span<const std::int64_t> list(std::size_t column) const { return batch.columns[column].list(row); }
  /// kMissing where the table has no such column.
  std::int64_t scalar(std::string_view name) const;

  /// A cell as plain text: nothing for null, ? for undecided, {9,11} for a position, [13,30] for moves. A
  /// list of winning moves that may lack some ends in dots, as [13,...], so it never looks like a complete
  /// one.
  std::string text(std::size_t column) const;
  /// The same where no outcome stands beside it: the winning moves of an unknown position are ?, since [...]
  /// would pass for an N-position with no named move.
  std::string text_alone(std::size_t column) const;
};

/// `name`, or without one the file's only table, tables of counts aside. Throws InputError.
const TableInfo& choose_table(const TableFileReader& file, const std::optional<std::string>& name);

/// The columns that a user asked for, by their indices; absent if that is left to the report.
using ColumnChoice = std::optional<std::vector<std::size_t>>;

std::vector<std::size_t> all_columns(const Schema& schema);
RowValues values_of(const TableInfo& table);

/// What a user asks of a table.
struct Query {
  std::optional<std::string> where{};
  /// Such as "m,n,type,least=min(winning_moves)".
  std::optional<std::string> columns{};
  /// Such as "m,-n".
  std::optional<std::string> sort{};
};

class Selection {
 public:
  // Both throw InputError.
  Selection(const TableFileReader& file, const TableInfo& table, const Query& query = {});
  /// Of a table that was made in memory from another selection, whose caveats it repeats.
  Selection(const Selection& source, Schema schema, Batch rows, const Query& query);

  const TableInfo& table() const { return table_; }
  /// The table's columns, and after them those that the query computes.
  const Schema& schema() const { return schema_; }
  const ColumnChoice& columns() const { return columns_; }
  /// Whether the rows are from a census with gcd 2; see print/halves.hpp.
  bool is_of_doubles() const { return is_of_doubles_; }

  /// Whether a scalar of one of these rows applies but is not known. A stored null may be either.
  bool is_undecided(const RowView& row, std::size_t column) const;

  bool is_sorted() const { return !sort_keys_.empty(); }
  /// Streams the rows for which `where` holds; sorted rows are all held in memory. `unjudged` hears of those
  /// for which that is undecided.
  using Visitor = std::function<void(const RowView&)>;
  void for_each(const Visitor& visit, const Visitor& unjudged = {}) const;

  /// What a reader must know of the table, and of the rows that the last pass could not judge. Often nothing.
  std::vector<std::string> caveats() const;
  void add_caveat(const std::string& caveat) const;
  /// One line on the version, job, limits and filter that made these rows. Empty if no job did.
  const std::string& provenance() const { return provenance_; }

 private:
  using BatchVisitor = std::function<void(const Batch&)>;
  /// A column of schema(), or else an expression.
  struct SortKey {
    std::optional<std::size_t> column;
    std::optional<Expression> formula{};
    bool descends = false;
  };

  void apply(const Query& query);
  SortKey sort_key_for(const std::string& item) const;
  void for_each_as_stored(const Visitor& visit, const Visitor& unjudged) const;
  void choose_columns(const std::string& items);
  std::size_t column_for(const std::string& item);
  void compute(std::span<const Value> values, Batch& batch, std::size_t row) const;
  void compute_unguarded(std::span<const Value> values, Batch& batch, std::size_t row) const;

  TableInfo table_;
  std::function<void(const BatchVisitor&)> for_each_batch_;
  Schema schema_;
  std::vector<Expression> computed_;
  ColumnChoice columns_;
  std::optional<Expression> where_;
  std::vector<SortKey> sort_keys_;
  mutable std::vector<std::string> caveats_;
  std::string provenance_;
  bool is_of_doubles_;
  /// Holds the values of the row that is_undecided last looked at.
  mutable RowValues row_values_;
  mutable std::int64_t unjudged_ = 0;
  mutable std::int64_t undecided_cells_ = 0;
};

}  // namespace sylver
