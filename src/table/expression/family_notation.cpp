// Reads a family in n. Its terms are expressions, which is why this is not in semigroup/.
#include <algorithm>

#include <fmt/format.h>

#include "base/text/strings.hpp"
#include "semigroup/markup.hpp"
#include "semigroup/notation.hpp"
#include "sylver/error.hpp"
#include "sylver/family.hpp"
#include "table/expression/ranges.hpp"

namespace sylver {
namespace {

const Schema& scope_of_family() {
  static const Schema kScope{{"n"}};
  return kScope;
}

// A shell turns {8,10,2n+1} into "8 10 2n+1". Where there is no comma, a space between two terms stands for
// one.
std::string with_commas(std::string text) {
  const auto is_of_term = [](char c) { return is_digit(c) || c == 'n'; };
  const bool has_comma = text.find(',') != std::string::npos;
  for (std::size_t at = 1; at < text.size() && !has_comma; ++at) {
    const std::size_t next = text.find_first_not_of(' ', at);
    if (next > at && next != std::string::npos && (is_of_term(text[at - 1]) || text[at - 1] == ')') &&
        is_of_term(text[next]))
      text[at] = ',';
  }
  return text;
}

Linear linear_in(const std::string& term) {
  const Expression expression = Expression::parse_number(term, scope_of_family());
  const auto value_at = [&](Number n) { return expression.evaluate(std::vector{Value{n}}).number; };
  if (!expression.is_linear())
    throw InputError(in_quotes(term) +
                     " is not of the form an+c, so no theorem covers it; a table of the kind family can list "
                     "it for a range of n");
  Linear number{0, value_at(0)};
  if (__builtin_sub_overflow(value_at(1), number.plus, &number.slope))
    throw InputError(in_quotes(term) + " overflows 64 bits");
  return number;
}

// A single number, or a range such as n..n+6 step 2.
void add_varying(const WrittenItem& item, std::vector<Linear>& numbers) {
  constexpr Number kLongestRange = 1000;
  const Linear first = linear_in(item.first);
  if (linear_in(item.step).slope != 0 || linear_in(item.last).slope != first.slope)
    throw InputError(
        fmt::format("the range {} changes its length with n, so no theorem covers it; a table of the kind "
                    "family can list it for a range of n",
                    in_quotes(item.first + ".." + item.last)));
  const Progression constants = Range(item, scope_of_family()).evaluate(std::vector{Value{0}});
  if (constants.size() == 0 || constants.size() > kLongestRange)
    throw InputError(fmt::format("the range {} must have from 1 to {} numbers",
                                 in_quotes(item.first + ".." + item.last), kLongestRange));
  for (Number index = 0; index < constants.size(); ++index)
    numbers.push_back({first.slope, constants[index]});
}

}  // namespace

bool Family::is_written_in(std::string_view text) {
  const std::string plain = " " + without_markup(text) + " ";
  for (std::size_t at = plain.find('n'); at != std::string::npos; at = plain.find('n', at + 1)) {
    if (!is_letter(plain[at - 1]) && plain[at - 1] != '\\' && !is_name_character(plain[at + 1])) return true;
  }
  return false;
}

Family Family::parse(std::string_view text) {
  using Form = WrittenItem::Form;
  using Role = WrittenItem::Role;
  const WrittenPosition written = parse_position_with_expressions(with_commas(without_markup(text)));
  const bool is_scaled = std::ranges::count(written.items, Role::factor, &WrittenItem::role) > 0;
  WrittenPosition fixed{{}, written.listing};
  std::vector<ItemValues> values;
  std::vector<Linear> varying;
  for (const WrittenItem& item : written.items) {
    const Range range(item, scope_of_family());
    // A number before a range, or dots, could give its step.
    const bool has_plain_step = item.form == Form::number || item.form == Form::range_with_step;
    if (!has_plain_step && !varying.empty())
      throw InputError("after a number with n, write each number out, or give the step, as in n..n+6 step 2");
    if (!range.uses(0)) {
      const Progression numbers = range.evaluate({});
      fixed.items.push_back(item);
      values.push_back({numbers.first, numbers.last, numbers.step});
      continue;
    }
    if (item.is_progression() || (item.role != Role::later_move &&
                                  (is_scaled || written.listing != WrittenPosition::Listing::generators)))
      throw InputError("list the numbers with n one by one, as in {8,10,2n+1,2n+3}");
    add_varying(item, varying);
  }
  return {fixed.position(values), std::move(varying)};
}

}  // namespace sylver
