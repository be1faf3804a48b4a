// The small language of positions, ranges, `where` and `expect`; docs/configuration.md describes it.
#pragma once

#include <compare>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "table/unknown_lists.hpp"

namespace sylver {

/// Undecided values follow Kleene's logic: `undecided and false` is false, and `undecided + 1` undecided.
struct Value {
  enum class State : std::uint8_t { known, null, undecided };

  static Value of(std::int64_t cell) {
    return cell == kUndecided ? undecided() : Value{cell, cell == kMissing ? State::null : State::known};
  }
  /// A list that lacks nothing up to `complete_to`, and may have further items above it.
  static Value of_list(std::span<const std::int64_t> items, std::int64_t complete_to = INT64_MAX) {
    return {complete_to, State::known, items};
  }
  /// What a search has yet to find, or failed to.
  static Value undecided() { return {kMissing, State::undecided}; }
  /// The outcome `unknown`. It makes `outcome == P` and `outcome == N` undecided, but `outcome == unknown`
  /// true.
  static Value unknown_outcome() { return {0, State::undecided}; }

  /// In a list, this is its `complete_to`.
  std::int64_t number = 0;
  State state = State::known;
  std::span<const std::int64_t> items{};
};

enum class Truth : std::uint8_t { no, yes, undecided };

/// Parsing and evaluation throw InputError: for bad syntax, an unknown name, an overflow, a division by zero.
class Expression {
 public:
  enum class Operation : std::uint8_t {
    constant,
    column,
    label,
    add,
    subtract,
    multiply,
    divide,
    remainder,
    power,
    gcd,
    minimum,
    maximum,
    is_prime,
    equal,
    unequal,
    less,
    at_most,
    both,
    either,
    negation,
    // On a list, which is the left operand.
    length,
    least,
    greatest,
    holds,
    lacks,
    // On the generators of a position, and a number.
    has_member,
    has_gap,
    // On a position. The right operand is its stored Frobenius number, if there is one.
    conductor,
    type,
    wilf,
    // On a position alone.
    is_short,
    is_long,
    half_genus,
    half_frobenius,
    // On two numbers. Its value is a cell_of_decimal().
    ratio,
  };

  /// Operands stand before the node that uses them, and the last node is the root.
  struct Node {
    Operation operation;
    /// A constant, a label's code or a column's index.
    std::int64_t value = 0;
    std::size_t left = 0, right = 0;
  };

  /// What is worked out from the column `position`, where no column has the name.
  static const std::vector<std::string>& derived_names();

  /// `scope` names the values that will be given.
  static Expression parse_number(std::string_view text, const Schema& scope);
  /// A number, a condition or a decimal.
  static Expression parse_column(std::string_view text, const Schema& scope);
  static Expression parse_condition(std::string_view text, const Schema& scope);

  Value evaluate(std::span<const Value> values) const;
  Truth test(std::span<const Value> values) const;

  /// That of its value. A truth value is 0 or 1.
  ColumnType type() const { return type_; }
  bool uses(std::size_t column) const;
  /// Whether it is made of constants and columns by sums, differences and multiples alone.
  bool is_linear() const;
  const std::string& text() const { return text_; }
  /// The same for texts that differ only in spacing and spelling. Job identities rest on it: never change it.
  std::string meaning(const Schema& scope) const;

 private:
  Expression(std::string_view text, const Schema& scope, ColumnType wanted);
  Value evaluate(const Node& node, std::span<const Value> values) const;
  Truth test_unless_guarded(const Node& node, Value left, std::span<const Value> values) const;
  Value compare(const Node& node, Value left, Value right, std::span<const Value> values) const;
  std::strong_ordering order_of_ratios(const Node& left, const Node& right,
                                       std::span<const Value> values) const;
  Value compare_bounds(const Node& node, Value left, Value right, std::span<const Value> values) const;
  std::int64_t calculate(Operation operation, std::int64_t left, std::int64_t right) const;

  std::string text_;
  std::vector<Node> nodes_;
  ColumnType type_ = ColumnType::integer;
};

/// Reads the rows of a batch as values. Where a limit cut a row short, what its search left out is undecided.
class RowValues {
 public:
  /// `seeks_least` says that the table's search was for the least winning move.
  RowValues(const Schema& schema, bool seeks_least);
  std::span<const Value> of(const Batch& batch, std::size_t row);
  /// Like of(), but all that a longer search could change is undecided too, such as `limit` itself. A `where`
  /// that is false for these values would drop the row however long it were searched.
  std::span<const Value> however_long_searched(const Batch& batch, std::size_t row);

 private:
  bool is_limited() const { return limit_ && values_[*limit_].state != Value::State::null; }
  std::int64_t moves_decided_to() const;

  bool seeks_least_;
  /// The moves of a companion game are amounts, from 1 up and in no order.
  bool is_of_game_;
  UnknownLists unknown_lists_;
  std::vector<std::size_t> scalars_;
  std::vector<std::size_t> lists_;
  std::vector<std::size_t> found_by_search_;
  std::vector<std::size_t> about_search_;
  std::vector<std::size_t> invariants_;
  std::vector<std::size_t> counts_;
  std::optional<std::size_t> outcome_, conditional_outcome_, limit_, gcd_, answer_;
  std::optional<std::size_t> winning_moves_, moves_complete_, searched_to_, open_moves_;
  std::vector<Value> values_;
};

}  // namespace sylver
