// Inclusive ranges, and nested loops over them. Everything here throws InputError.
#pragma once

#include <functional>

#include "semigroup/written_position.hpp"
#include "table/expression/expression.hpp"

namespace sylver {

/// No table has more rows, or choices of its variables. A census has a bound of its own.
inline constexpr std::int64_t kMostRows = 100'000'000;

void check_row_count(std::int64_t rows);

/// first, first + step, ... up to last.
struct Progression {
  std::int64_t first = 0, last = 0, step = 1;

  /// At most kMostRows + 1, which stands for "too many".
  std::int64_t size() const;
  std::int64_t operator[](std::int64_t index) const { return first + index * step; }
};

/// "5..99", "5..99 step 2" or "7", each part an expression in the variables of the scope.
class Range {
 public:
  /// A constant range that runs downward, such as 9..5, is an error. One with variables is then just empty.
  Range(const WrittenItem& item, const Schema& scope);

  Progression evaluate(std::span<const Value> variables) const;
  bool uses(std::size_t variable) const;
  /// As Expression::meaning().
  std::string meaning(const Schema& scope) const;

 private:
  /// First, last and step.
  std::vector<Expression> parts_;
};

/// A range without variables, whose numbers lie from `least` to `most`.
Progression parse_progression(std::string_view text, std::int64_t least, std::int64_t most);

/// Ranges between commas, such as "8, 12, n..n+3".
std::vector<Range> parse_ranges(std::string_view text, const Schema& scope);

/// Replaces `numbers` with those of all the ranges, and throws if they are more than `most`.
void list_numbers(const std::vector<Range>& ranges, std::span<const Value> variables, std::int64_t most,
                  std::vector<std::int64_t>& numbers);

/// One loop for each variable, the first outermost.
class Loops {
 public:
  /// Adds an inner loop, such as "n = m+1..20". Its name is none of `reserved`.
  void add(std::string_view text, const std::vector<std::string>& reserved);

  const Schema& variables() const { return variables_; }
  std::string meaning() const;

  /// Refuses more than kMostRows choices, without going through them.
  void check_size() const;
  void for_each(const std::function<void(std::span<const Value>)>& visit) const;
  /// Stops at the first choice for which `holds` is true.
  bool any_of(const std::function<bool(std::span<const Value>)>& holds) const;

  /// "m = 4, n = 7", for messages.
  std::string describe(std::span<const Value> values) const;

 private:
  std::int64_t count_from(std::vector<Value>& values, std::int64_t& steps) const;
  bool any_from(std::vector<Value>& values, const std::function<bool(std::span<const Value>)>& holds) const;

  Schema variables_;
  std::vector<std::vector<Range>> ranges_;
};

}  // namespace sylver
