// The columns of a table of positions, and how a position and its verdict fill them.
#pragma once

#include <functional>
#include <map>

#include "search/assumptions.hpp"
#include "sylver/solve.hpp"
#include "table/expression/expression.hpp"

namespace sylver {

/// A row before its search.
struct Candidate {
  Position position;
  /// The values of WantedColumns::extras.
  std::vector<Number> extras{};
  /// For WantedColumns::assume.
  ConditionalOutcome conditional{};
};

struct WantedColumns {
  /// What the kind adds, such as a family's variables. They come first.
  Schema extras{};
  /// Whether there are columns for the search of infinite positions.
  bool infinite = true;
  /// Whether frobenius, genus, ender and quiet_end describe the position divided by its gcd.
  bool reduced_invariants = false;
  /// Whether a column `answer` repeats the first winning move.
  bool answer = false;
  bool nim = false;
  bool invariants = true;
  /// Whether the columns `conditional_outcome` and `assumes` say what follows from claims.
  bool assume = false;
};

class RowLayout {
 public:
  explicit RowLayout(const WantedColumns& columns);

  /// The names that a variable cannot take.
  static std::vector<std::string> standard_names();

  const Schema& schema() const { return schema_; }

  void append(Batch& batch, const Candidate& candidate, const Verdict& verdict) const;
  /// What a condition sees before the search: everything that the search finds is undecided.
  void values_before_search(const Candidate& candidate, std::vector<Value>& values) const;
  /// The values point into the candidate.
  void values_before_search(Candidate&&, std::vector<Value>&) const = delete;
  /// Whether the expression uses anything that the search finds.
  bool needs_search(const Expression& expression) const;

 private:
  struct Field {
    bool needs_search;
    std::function<void(Column&, const Candidate&, const Verdict&)> append;
  };

  void add_scalar(ColumnSpec spec, bool needs_search,
                  std::function<Number(const Candidate&, const Verdict&)> value);
  void add_list(std::string name,
                std::function<const std::vector<Number>&(const Candidate&, const Verdict&)> value);
  void add_verdict_columns(const WantedColumns& columns);
  void add_invariant_columns(const WantedColumns& columns);

  Schema schema_;
  std::vector<Field> fields_;
};

/// Reads back what a RowLayout wrote, from a table of any release.
class RowReader {
 public:
  /// Throws InputError if the table has no positions.
  explicit RowReader(const Schema& schema);
  static bool can_read(const Schema& schema) {
    return find_column(schema, "position") && find_column(schema, "reason");
  }

  Position position(const Batch& batch, std::size_t row) const;
  Verdict verdict(const Batch& batch, std::size_t row) const;

 private:
  std::map<std::string, std::size_t, std::less<>> indices_;
};

}  // namespace sylver
