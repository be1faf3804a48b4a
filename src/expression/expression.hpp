// The small language of positions, ranges, `where` and `expect`; docs/configuration.md describes it.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "table/columns.hpp"

namespace sylver {

/// Undecided values follow Kleene's logic: `undecided and false` is false, and `undecided + 1` undecided.
struct Value {
  enum class State : std::uint8_t { known, null, undecided };

  static Value of(std::int64_t cell) { return {cell, cell == kMissing ? State::null : State::known}; }
  /// What a search has yet to find, or failed to.
  static Value undecided() { return {kMissing, State::undecided}; }
  /// The outcome of a search that failed. It can be told from P and N only by comparing it with `unknown`.
  static Value unknown_outcome() { return {0, State::undecided}; }

  std::int64_t number = 0;
  State state = State::known;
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
  };

  /// Operands stand before the node that uses them, and the last node is the root.
  struct Node {
    Operation operation;
    /// A constant, a label's code or a column's index.
    std::int64_t value = 0;
    std::size_t left = 0, right = 0;
  };

  /// `scope` names the values that will be given.
  static Expression parse_number(std::string_view text, const Schema& scope);
  static Expression parse_condition(std::string_view text, const Schema& scope);

  Value evaluate(std::span<const Value> values) const;
  Truth test(std::span<const Value> values) const;

  bool uses(std::size_t column) const;
  const std::string& text() const { return text_; }
  /// The same for texts that differ only in spacing and spelling. Job identities rest on it: never change it.
  std::string meaning(const Schema& scope) const;

 private:
  Expression(std::string_view text, std::vector<Node> nodes) : text_(text), nodes_(std::move(nodes)) {}
  Value evaluate(const Node& node, std::span<const Value> values) const;
  Truth test_unless_guarded(const Node& node, Value left, std::span<const Value> values) const;
  Value compare(const Node& node, Value left, Value right) const;
  std::int64_t calculate(Operation operation, std::int64_t left, std::int64_t right) const;

  std::string text_;
  std::vector<Node> nodes_;
};

/// Reads the rows of a batch as values. Where a limit cut a row short, what its search left out is undecided.
class RowValues {
 public:
  explicit RowValues(const Schema& schema);
  std::span<const Value> of(const Batch& batch, std::size_t row);
  /// The same, but all that a longer search could change is undecided too, such as `limit` itself.
  std::span<const Value> for_good(const Batch& batch, std::size_t row);

 private:
  bool is_limited() const { return limit_ && values_[*limit_].state != Value::State::null; }
  bool is_answer_least(const Batch& batch, std::size_t row) const;

  std::vector<std::size_t> scalars_;
  std::vector<std::size_t> found_by_search_;
  std::vector<std::size_t> about_search_;
  std::vector<std::size_t> invariants_;
  std::optional<std::size_t> outcome_, conditional_outcome_, limit_, gcd_, answer_, searched_to_, open_moves_;
  std::vector<Value> values_;
};

}  // namespace sylver
