#include <algorithm>
#include <array>
#include <numeric>

#include <fmt/format.h>

#include "base/arithmetic/primes.hpp"
#include "base/text/strings.hpp"
#include "sylver/error.hpp"
#include "sylver/position.hpp"
#include "table/expression/expression.hpp"

namespace sylver {
namespace {

Truth truth_of(Value value) {
  if (value.state == Value::State::undecided) return Truth::undecided;
  return value.state == Value::State::known && value.number != 0 ? Truth::yes : Truth::no;
}

Value value_of(bool holds) { return {holds ? 1 : 0}; }

// Returns whether it overflows.
bool power_overflows(std::int64_t base, std::int64_t exponent, std::int64_t& result) {
  result = 1;
  if (base >= -1 && base <= 1 && exponent > 2) exponent = 2 - exponent % 2;
  for (; exponent > 0; --exponent) {
    if (__builtin_mul_overflow(result, base, &result)) return true;
  }
  return false;
}

using Operation = Expression::Operation;

Value of_list(Operation operation, const Value& list, const Value& item) {
  if (item.state == Value::State::null) return value_of(false);
  if (list.state != Value::State::known || item.state != Value::State::known) return Value::undecided();
  const bool is_complete = list.number == INT64_MAX;
  if (operation == Operation::has_member || operation == Operation::has_gap) {
    const bool is_member =
        item.number >= 0 && Position({list.items.begin(), list.items.end()}).contains(item.number);
    return value_of(is_member == (operation == Operation::has_member));
  }
  if (operation == Operation::holds || operation == Operation::lacks) {
    const bool is_listed = std::ranges::count(list.items, item.number) > 0;
    return is_listed || item.number <= list.number ? value_of(is_listed == (operation == Operation::holds))
                                                   : Value::undecided();
  }
  if (operation == Operation::least && !list.items.empty() && std::ranges::min(list.items) - 1 <= list.number)
    return {std::ranges::min(list.items)};
  if (!is_complete) return Value::undecided();
  if (operation == Operation::length) return {std::ssize(list.items)};
  return Value::of(list.items.empty() ? kMissing : std::ranges::max(list.items));
}

// A ratio to 0 does not apply.
Value ratio_of(const Value& top, const Value& bottom) {
  if (top.state == Value::State::null || bottom.state == Value::State::null) return Value::of(kMissing);
  if (top.state == Value::State::undecided || bottom.state == Value::State::undecided)
    return Value::undecided();
  if (bottom.number == 0) return Value::of(kMissing);
  return {cell_of_decimal(static_cast<double>(top.number) / static_cast<double>(bottom.number))};
}

Value of_infinite_position(Operation operation, const Value& generators) {
  const Position position({generators.items.begin(), generators.items.end()});
  const bool is_of_half = operation >= Operation::half_genus;
  if (is_of_half ? position.gcd() != 2 : position.gcd() < 2) return Value::of(kMissing);
  const Position reduced = position.reduced();
  if (!reduced.frobenius()) return Value::undecided();
  if (!is_of_half) return value_of(position.is_short() == (operation == Operation::is_short));
  return {(operation == Operation::half_genus ? reduced.genus() : reduced.frobenius()).value()};
}

// In a census of even positions the stored invariants are those of the half, and so are these.
Value of_position(Operation operation, const Value& generators, bool has_frobenius) {
  Position position({generators.items.begin(), generators.items.end()});
  if (has_frobenius) position = position.reduced();
  if (!position.is_finite()) return Value::of(kMissing);
  const std::optional<Number> value = operation == Operation::conductor ? position.conductor()
                                      : operation == Operation::type    ? position.type()
                                                                        : position.wilf();
  return value ? Value{*value} : Value::undecided();
}

}  // namespace

Value Expression::evaluate(std::span<const Value> values) const { return evaluate(nodes_.back(), values); }

Truth Expression::test(std::span<const Value> values) const { return truth_of(evaluate(values)); }

Value Expression::evaluate(const Node& node, std::span<const Value> values) const {
  if (node.operation == Operation::constant || node.operation == Operation::label) return {node.value};
  if (node.operation == Operation::column) return values[node.value];

  const Value left = evaluate(nodes_[node.left], values);
  if (node.operation == Operation::negation) {
    return left.state == Value::State::undecided ? Value::undecided() : value_of(truth_of(left) == Truth::no);
  }
  if (node.operation == Operation::both || node.operation == Operation::either) {
    const Truth decisive = node.operation == Operation::both ? Truth::no : Truth::yes;
    const Truth second = truth_of(left) == decisive ? decisive : test_unless_guarded(node, left, values);
    if (second != decisive && (second == Truth::undecided || left.state == Value::State::undecided))
      return Value::undecided();
    return value_of(second == Truth::yes);
  }

  const bool is_unary = node.right == node.left;
  const Value right = is_unary ? Value() : evaluate(nodes_[node.right], values);
  if (node.operation == Operation::ratio) return ratio_of(left, right);
  if (node.operation >= Operation::is_short) return of_infinite_position(node.operation, left);
  if (node.operation >= Operation::conductor)
    return of_position(node.operation, left, !is_unary && right.state == Value::State::known);
  if (node.operation >= Operation::length) return of_list(node.operation, left, right);
  if (node.operation >= Operation::is_prime) return compare(node, left, right, values);
  if (left.state == Value::State::null || right.state == Value::State::null) return Value::of(kMissing);
  if (left.state == Value::State::undecided || right.state == Value::State::undecided)
    return Value::undecided();
  return {calculate(node.operation, left.number, right.number)};
}

// An undecided left side may be the guard of the right one, whose errors then prove nothing.
Truth Expression::test_unless_guarded(const Node& node, Value left, std::span<const Value> values) const {
  try {
    return truth_of(evaluate(nodes_[node.right], values));
  } catch (const InputError&) {
    if (left.state != Value::State::undecided) throw;
    return Truth::undecided;
  }
}

// An incomplete list still bounds its length, its least and its greatest item: [13,...] settles len(...)
// >= 1.
Value Expression::compare_bounds(const Node& node, Value left, Value right,
                                 std::span<const Value> values) const {
  struct Bounds {
    std::int64_t low, high;
  };
  const auto bounds_of = [&](const Node& operand, Value value) -> std::optional<Bounds> {
    if (value.state == Value::State::known) return Bounds{value.number, value.number};
    if (operand.operation < Operation::length || operand.operation > Operation::greatest) return std::nullopt;
    const Value list = evaluate(nodes_[operand.left], values);
    if (list.items.empty()) return std::nullopt;
    if (operand.operation == Operation::least) return Bounds{list.number + 1, std::ranges::min(list.items)};
    return Bounds{
        operand.operation == Operation::length ? std::ssize(list.items) : std::ranges::max(list.items),
        INT64_MAX};
  };
  const std::optional<Bounds> first = bounds_of(nodes_[node.left], left);
  const std::optional<Bounds> second = bounds_of(nodes_[node.right], right);
  if (!first || !second || node.operation == Operation::is_prime) return Value::undecided();
  if (first->high < second->low) return value_of(node.operation != Operation::equal);
  if (first->low > second->high) return value_of(node.operation == Operation::unequal);
  if (node.operation == Operation::at_most && first->high == second->low) return value_of(true);
  if (node.operation == Operation::less && first->low == second->high) return value_of(false);
  return Value::undecided();
}

Value Expression::compare(const Node& node, Value left, Value right, std::span<const Value> values) const {
  if (left.state == Value::State::null || right.state == Value::State::null) return value_of(false);
  if (left.state == Value::State::undecided || right.state == Value::State::undecided) {
    const auto is_unknown = [&](std::size_t operand) {
      return nodes_[operand].operation == Operation::label && nodes_[operand].value == 0;
    };
    const bool asks_for_unknown =
        (is_unknown(node.left) || is_unknown(node.right)) && left.number == right.number;
    if (!asks_for_unknown) return compare_bounds(node, left, right, values);
  }
  const std::strong_ordering order = nodes_[node.left].operation == Operation::ratio
                                         ? order_of_ratios(nodes_[node.left], nodes_[node.right], values)
                                         : left.number <=> right.number;
  switch (node.operation) {
    case Operation::is_prime:
      return value_of(is_prime(left.number));
    case Operation::equal:
      return value_of(std::is_eq(order));
    case Operation::unequal:
      return value_of(std::is_neq(order));
    case Operation::less:
      return value_of(std::is_lt(order));
    default:
      return value_of(std::is_lteq(order));
  }
}

// Exactly, since two different ratios may round to one decimal.
std::strong_ordering Expression::order_of_ratios(const Node& left, const Node& right,
                                                 std::span<const Value> values) const {
  const auto number = [&](std::size_t node) { return __int128_t{evaluate(nodes_[node], values).number}; };
  const __int128_t first = number(left.left) * number(right.right);
  const __int128_t second = number(right.left) * number(left.right);
  return (number(left.right) < 0) == (number(right.right) < 0) ? first <=> second : second <=> first;
}

std::int64_t Expression::calculate(Operation operation, std::int64_t left, std::int64_t right) const {
  const auto fail = [&](std::string_view cause) {
    throw InputError(fmt::format("{} {}", in_quotes(text_), cause));
  };
  std::int64_t result = 0;
  bool overflows = false;
  switch (operation) {
    case Operation::add:
      overflows = __builtin_add_overflow(left, right, &result);
      break;
    case Operation::subtract:
      overflows = __builtin_sub_overflow(left, right, &result);
      break;
    case Operation::multiply:
      overflows = __builtin_mul_overflow(left, right, &result);
      break;
    case Operation::power:
      if (right < 0) fail("has a negative exponent");
      overflows = power_overflows(left, right, result);
      break;
    case Operation::gcd:
      return std::gcd(left, right);
    case Operation::minimum:
      return std::min(left, right);
    case Operation::maximum:
      return std::max(left, right);
    default: {
      if (right == 0) throw InputError(in_quotes(text_) + " divides by zero");
      // Quotients round down, so that n % m is the residue.
      const bool rounds = left % right != 0 && (left < 0) != (right < 0);
      return operation == Operation::divide ? left / right - (rounds ? 1 : 0)
                                            : left % right + (rounds ? right : 0);
    }
  }
  if (overflows || result <= kUndecided) fail("overflows 64 bits");
  return result;
}

bool Expression::uses(std::size_t column) const {
  return std::any_of(nodes_.begin(), nodes_.end(), [&](const Node& node) {
    return node.operation == Operation::column && node.value == static_cast<std::int64_t>(column);
  });
}

bool Expression::is_linear() const {
  std::vector<bool> varies;
  for (const Node& node : nodes_) {
    if (node.operation <= Operation::label) {
      varies.push_back(node.operation == Operation::column);
      continue;
    }
    const bool left = varies[node.left];
    const bool right = varies[node.right];
    const bool is_sum = node.operation == Operation::add || node.operation == Operation::subtract;
    if (!is_sum && (node.operation == Operation::multiply ? left && right : left || right)) return false;
    varies.push_back(left || right);
  }
  return true;
}

std::string Expression::meaning(const Schema& scope) const {
  static constexpr std::array kNames{"",           "",
                                     "label",      "+",
                                     "-",          "*",
                                     "/",          "%",
                                     "^",          "gcd",
                                     "min",        "max",
                                     "prime",      "==",
                                     "!=",         "<",
                                     "<=",         "and",
                                     "or",         "not",
                                     "len",        "least",
                                     "greatest",   "in",
                                     "not in",     "member",
                                     "gap",        "conductor",
                                     "type",       "wilf",
                                     "short",      "long",
                                     "half_genus", "half_frobenius",
                                     "ratio"};
  std::string text;
  for (const Node& node : nodes_) {
    const char* name = kNames.at(static_cast<std::size_t>(node.operation));
    if (node.operation == Operation::column) {
      text += scope[node.value].name + " ";
    } else if (node.operation <= Operation::label) {
      text += fmt::format("{}{} ", name, node.value);
    } else {
      text += fmt::format("{}({},{}) ", name, node.left, node.right);
    }
  }
  return text;
}

}  // namespace sylver
