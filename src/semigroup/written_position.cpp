#include "semigroup/written_position.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "semigroup/apery_set.hpp"
#include "semigroup/gaps.hpp"
#include "sylver/error.hpp"

namespace sylver {
namespace {

// docs/positions.md lists these limits, which keep one line of input from taking minutes.
constexpr std::size_t kMostListedNumbers = 2'000;
constexpr Number kLargestListedGap = 10'000;
constexpr Number kMostAperySteps = 200'000'000;

void append_range(const ItemValues& range, std::vector<Number>& numbers) {
  for (__int128_t number = range.first; number <= range.last; number += range.step) {
    if (numbers.size() == kMostListedNumbers)
      throw InputError(fmt::format("it has over {} numbers", kMostListedNumbers));
    if (number < 0) throw InputError(fmt::format("{} cannot be named", static_cast<Number>(number)));
    numbers.push_back(static_cast<Number>(number));
  }
}

// GAP's [10,12..20] steps by 2, and {4,10..12} by 1. So {10,12..20} could do either.
void refuse_if_ambiguous(const WrittenItem& before, const WrittenItem& item, const ItemValues& range,
                         const std::vector<Number>& earlier) {
  if (earlier.empty() || range.last <= range.first || !steps_reach_end(earlier.back(), range)) return;
  const Number step = range.first - earlier.back();
  const auto is_off_step = [&](Number lower, Number higher) { return higher - lower != step; };
  const bool goes_on_progression = std::ranges::adjacent_find(earlier, is_off_step) == earlier.end();
  if (step == 1 || (item.form == WrittenItem::Form::range && !goes_on_progression)) return;
  throw InputError(
      fmt::format("it is ambiguous: the range may step by {0} or by 1. Write {1},{2},...,{3} for the first, "
                  "and {1},{2}..{3} step 1 for the second",
                  step, before.last, item.first, item.last));
}

// With s = 0, {a, a+d, ..., a+s*d} ends at the number before the progression, which is then empty.
void append_progression(ItemValues range, std::vector<Number>& numbers) {
  if (numbers.empty() || range.first == range.last) return append_range(range, numbers);
  if (range.first <= numbers.back() || range.last < numbers.back()) throw InputError("a range runs upward");
  range.step = range.first - numbers.back();
  if (!steps_reach_end(numbers.back(), range))
    throw InputError(fmt::format("steps of {} do not reach {}", range.step, range.last));
  append_range(range, numbers);
}

std::vector<Number> listed_numbers(std::span<const WrittenItem> items, std::span<const ItemValues> values) {
  using Form = WrittenItem::Form;
  std::vector<Number> numbers;
  numbers.reserve(items.size());
  for (std::size_t index = 0; index < items.size(); ++index) {
    const WrittenItem& item = items[index];
    if (item.role != WrittenItem::Role::listed) continue;
    if (index > 0 && (item.form == Form::range || item.form == Form::doubtful_range))
      refuse_if_ambiguous(items[index - 1], item, values[index], numbers);
    ItemValues range = values[index];
    if (item.form == Form::continuation && !numbers.empty()) {
      range.first = numbers.back();
      numbers.pop_back();
    }
    if (item.is_progression()) {
      append_progression(range, numbers);
    } else {
      append_range(range, numbers);
    }
  }
  return numbers;
}

Position from_generators(std::vector<Number> numbers) {
  const Number least = numbers.empty() ? 1 : std::ranges::min(numbers);
  if (least == 0) throw InputError("0 cannot be named; a list of members ends with an arrow, as in {0,6,->}");
  if (std::min(least, AperySet::kLargestModulus) * std::ssize(numbers) > kMostAperySteps)
    throw InputError(fmt::format("its least number times its count of numbers is over {}", kMostAperySteps));
  return Position(std::move(numbers));
}

Position from_members_or_gaps(const std::vector<Number>& numbers, bool are_members) {
  const Number largest = numbers.empty() ? 0 : std::ranges::max(numbers);
  if (largest > kLargestListedGap)
    throw InputError(fmt::format("lists of members or gaps go up to {}", kLargestListedGap));
  const int top = static_cast<int>(largest);
  Gaps listed = Gaps::with_width(top + 1);
  for (const Number number : numbers) listed.set(static_cast<int>(number));
  if (listed.test(0) != are_members)
    throw InputError(are_members ? "a list of members starts with 0" : "0 is no gap");
  const Gaps gaps = are_members ? ~listed & ~(~listed).above(top) : listed;
  Position position = position_of(gaps);
  const Gaps wrong = gaps & ~gaps_up_to(position, top);
  if (!wrong.none())
    throw InputError(fmt::format("it is no semigroup: {} is a sum of members, yet a gap", wrong.lowest()));
  return position;
}

}  // namespace

bool steps_reach_end(Number before, const ItemValues& range) {
  const __int128_t step = __int128_t{range.first} - before;
  return step > 0 && (__int128_t{range.last} - range.first) % step == 0;
}

Position WrittenPosition::position(std::span<const ItemValues> values) const {
  using Role = WrittenItem::Role;
  Position result = listing == Listing::generators
                        ? from_generators(listed_numbers(items, values))
                        : from_members_or_gaps(listed_numbers(items, values), listing == Listing::members);
  for (const Role role : {Role::inner_move, Role::factor, Role::later_move}) {
    for (std::size_t index = 0; index < items.size(); ++index) {
      if (items[index].role != role) continue;
      const Number number = values[index].first;
      if (number < 1 || number > kLargestNumber) {
        throw InputError(fmt::format("{} cannot be {}", number, role == Role::factor ? "a factor" : "named"));
      }
      result = role == Role::factor ? result.scaled(number) : result.play(number);
    }
  }
  return result;
}

}  // namespace sylver
