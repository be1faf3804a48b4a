#include "table/expression/ranges.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text/quantities.hpp"
#include "base/text/strings.hpp"
#include "semigroup/notation.hpp"
#include "sylver/error.hpp"

namespace sylver {
namespace {

constexpr std::size_t kMostVariables = 16;

void check_variable_name(const std::string& name, const std::vector<std::string>& reserved,
                         const Schema& earlier) {
  static const std::vector<std::string> kKeywords{"and",   "or",   "not",     "true",
                                                  "false", "step", "unknown", "variables"};
  if (name.empty() || name.size() > 32 || !is_letter(name.front()) ||
      !std::all_of(name.begin(), name.end(), is_name_character)) {
    throw InputError(in_quotes(name) + " is no name for a variable: use up to 32 letters, digits and _");
  }
  const auto is_among = [&](const std::vector<std::string>& names) {
    return std::find(names.begin(), names.end(), lower_case(name)) != names.end();
  };
  if (name == "P" || name == "N" || is_among(kKeywords) || is_among(reserved)) {
    throw InputError(in_quotes(name) + " has a meaning already; give the variable another name");
  }
  if (find_column(earlier, name)) throw InputError("the variable " + name + " has two ranges");
}

// Whoever writes "10-30" means a range, and not -20.
void refuse_dash_as_range(const std::string& term) {
  const std::vector<std::string> ends = split(term, '-');
  if (ends.size() == 2 && is_whole_number(ends[0]) && is_whole_number(ends[1])) {
    throw InputError(
        fmt::format("{} is a difference; a range is written {}..{}", in_quotes(term), ends[0], ends[1]));
  }
}

}  // namespace

void check_row_count(std::int64_t rows) {
  if (rows > kMostRows) {
    throw InputError(
        fmt::format("the ranges give more than {} rows, the limit for one table", format_count(kMostRows)));
  }
}

std::int64_t Progression::size() const {
  if (last < first) return 0;
  return static_cast<std::int64_t>(std::min<__int128_t>((__int128_t{last} - first) / step, kMostRows)) + 1;
}

Range::Range(const WrittenItem& item, const Schema& scope)
    : parts_{Expression::parse_number(item.first, scope), Expression::parse_number(item.last, scope),
             Expression::parse_number(item.step, scope)} {
  if (item.form == WrittenItem::Form::number) refuse_dash_as_range(item.first);
  for (std::size_t variable = 0; variable < scope.size(); ++variable) {
    if (uses(variable)) return;
  }
  if (const Progression fixed = evaluate({}); fixed.last < fixed.first) {
    throw InputError(fmt::format("the range {} is reversed; write {}..{}",
                                 in_quotes(item.first + ".." + item.last), fixed.last, fixed.first));
  }
}

Progression Range::evaluate(std::span<const Value> variables) const {
  const Progression result{parts_[0].evaluate(variables).number, parts_[1].evaluate(variables).number,
                           parts_[2].evaluate(variables).number};
  if (result.step < 1)
    throw InputError(fmt::format("the step of a range is at least 1, not {}", result.step));
  if (std::int64_t width = 0; __builtin_sub_overflow(result.last, result.first, &width)) {
    throw InputError("the width of a range overflows 64 bits");
  }
  return result;
}

bool Range::uses(std::size_t variable) const {
  return std::any_of(parts_.begin(), parts_.end(),
                     [&](const Expression& part) { return part.uses(variable); });
}

std::string Range::meaning(const Schema& scope) const {
  return fmt::format("[{}: {}: {}]", parts_[0].meaning(scope), parts_[1].meaning(scope),
                     parts_[2].meaning(scope));
}

Progression parse_progression(std::string_view text, std::int64_t least, std::int64_t most) {
  const std::vector<Range> ranges = parse_ranges(text, {});
  if (ranges.size() > 1)
    throw InputError(in_quotes(text) + " is a list; give one range, such as 5..99 step 2");
  const Progression result = ranges.front().evaluate({});
  check_row_count(result.size());
  if (result.first < least || result.last > most) {
    throw InputError(
        fmt::format("the range {} must lie within {}..{}, the limit here", in_quotes(text), least, most));
  }
  return result;
}

std::vector<Range> parse_ranges(std::string_view text, const Schema& scope) {
  std::vector<Range> ranges;
  for (const WrittenItem& item : parse_list_of_expressions(text)) {
    if (item.is_progression()) {
      throw InputError(fmt::format("in {}: give the step in place of the dots, as in 5..99 step 2",
                                   in_quotes(trimmed(text))));
    }
    ranges.emplace_back(item, scope);
  }
  return ranges;
}

void list_numbers(const std::vector<Range>& ranges, std::span<const Value> variables, std::int64_t most,
                  std::vector<std::int64_t>& numbers) {
  numbers.clear();
  for (const Range& range : ranges) {
    const Progression some = range.evaluate(variables);
    if (std::ssize(numbers) + some.size() > most)
      throw InputError(fmt::format("it has over {} numbers", most));
    for (std::int64_t index = 0; index < some.size(); ++index) numbers.push_back(some[index]);
  }
}

void Loops::add(std::string_view text, const std::vector<std::string>& reserved) {
  const std::string plain = with_plain_spaces(text);
  const std::size_t equals = plain.find('=');
  if (equals == std::string::npos)
    throw InputError(in_quotes(text) + " is no loop; write it like \"n = 5..99\"");
  if (variables_.size() == kMostVariables)
    throw InputError(fmt::format("a table has {} variables at most", kMostVariables));
  const std::string name(trimmed(std::string_view(plain).substr(0, equals)));
  check_variable_name(name, reserved, variables_);
  ranges_.push_back(parse_ranges(plain.substr(equals + 1), variables_));
  variables_.push_back({.name = name, .is_variable = true});
}

std::string Loops::meaning() const {
  std::string text;
  for (std::size_t index = 0; index < ranges_.size(); ++index) {
    text += "for " + variables_[index].name;
    for (const Range& range : ranges_[index]) text += range.meaning(variables_);
  }
  return text;
}

std::string Loops::describe(std::span<const Value> values) const {
  std::string text;
  for (std::size_t index = 0; index < values.size(); ++index) {
    text += fmt::format("{}{} = {}", index == 0 ? "" : ", ", variables_[index].name, values[index].number);
  }
  return text;
}

void Loops::check_size() const {
  std::vector<Value> values;
  std::int64_t steps = 0;
  count_from(values, steps);
}

// Where no inner range depends on a variable, one of its values stands for all. `steps` counts the turns of
// outer loops, which take time even when the inner ones are empty.
std::int64_t Loops::count_from(std::vector<Value>& values, std::int64_t& steps) const {
  const std::size_t depth = values.size();
  if (depth == ranges_.size()) return 1;
  bool matters = false;
  for (std::size_t inner = depth + 1; inner < ranges_.size(); ++inner) {
    for (const Range& range : ranges_[inner]) matters |= range.uses(depth);
  }
  std::int64_t total = 0;
  for (const Range& range : ranges_[depth]) {
    const Progression choices = range.evaluate(values);
    check_row_count(choices.size());
    if (matters) check_row_count(steps += choices.size());
    for (std::int64_t index = 0; index < std::min(choices.size(), matters ? kMostRows : 1); ++index) {
      values.push_back({choices[index]});
      total += matters ? count_from(values, steps)
                       : std::max<std::int64_t>(count_from(values, steps), 1) * choices.size();
      values.pop_back();
      check_row_count(total);
    }
  }
  return total;
}

void Loops::for_each(const std::function<void(std::span<const Value>)>& visit) const {
  any_of([&](std::span<const Value> values) {
    visit(values);
    return false;
  });
}

bool Loops::any_of(const std::function<bool(std::span<const Value>)>& holds) const {
  std::vector<Value> values;
  return any_from(values, holds);
}

bool Loops::any_from(std::vector<Value>& values,
                     const std::function<bool(std::span<const Value>)>& holds) const {
  if (values.size() == ranges_.size()) return holds(values);
  for (const Range& range : ranges_[values.size()]) {
    const Progression choices = range.evaluate(values);
    for (std::int64_t index = 0; index < choices.size(); ++index) {
      values.push_back({choices[index]});
      if (any_from(values, holds)) return true;
      values.pop_back();
    }
  }
  return false;
}

}  // namespace sylver
