#include "facts/fact.hpp"

#include <algorithm>
#include <cassert>

#include <fmt/format.h>

namespace sylver {

bool ascends_within(std::span<const Number> numbers, Number least, Number most) {
  return std::ranges::adjacent_find(numbers, std::greater_equal()) == numbers.end() &&
         (numbers.empty() || (numbers.front() >= least && numbers.back() <= most));
}

bool Fact::is_well_formed() const {
  return ascends_within(winning_moves, 2, kLargestNumber) &&
         ascends_within(open_moves, 2, std::min(decided_to, kLargestNumber)) &&
         (outcome == Outcome::N || winning_moves.empty()) && (outcome != Outcome::P || is_complete());
}

Fact Fact::with_all_moves(std::vector<Number> winning_moves, Reason reason) {
  return {winning_moves.empty() ? Outcome::P : Outcome::N, reason, std::move(winning_moves), kEveryMove};
}

Fact Fact::with_some_moves(std::vector<Number> winning_moves, Reason reason) {
  return winning_moves.empty() ? Fact() : Fact{Outcome::N, reason, std::move(winning_moves)};
}

bool Fact::decides(Number move) const {
  return std::ranges::binary_search(winning_moves, move) ||
         (move <= decided_to && !std::ranges::binary_search(open_moves, move));
}

std::optional<std::string> Fact::contradiction_with(const Fact& other) const {
  if (outcome != Outcome::unknown && other.outcome != Outcome::unknown && outcome != other.outcome)
    return fmt::format("it is {} by the first and {} by the second", to_string(outcome),
                       to_string(other.outcome));
  const auto refuted_winner = [](const Fact& one, const Fact& another) -> std::optional<Number> {
    for (const Number move : one.winning_moves) {
      if (another.decides(move) && !std::ranges::binary_search(another.winning_moves, move)) return move;
    }
    return std::nullopt;
  };
  if (const auto move = refuted_winner(*this, other))
    return fmt::format("{} wins by the first and loses by the second", *move);
  if (const auto move = refuted_winner(other, *this))
    return fmt::format("{} loses by the first and wins by the second", *move);
  const auto has_no_winner = [](const Fact& fact) {
    return fact.outcome == Outcome::unknown && fact.is_complete();
  };
  if ((outcome == Outcome::N && has_no_winner(other)) ||
      (other.outcome == Outcome::N && has_no_winner(*this)))
    return "it is N by one, and every move loses by the other";
  if (nim_value && other.nim_value && nim_value != other.nim_value)
    return fmt::format("its nim value is {} by the first and {} by the second", *nim_value, *other.nim_value);
  if (period && other.period && period != other.period)
    return fmt::format("its period is {} by the first and {} by the second", *period, *other.period);
  return std::nullopt;
}

bool Fact::says_all_of(const Fact& other) const {
  return (outcome != Outcome::unknown || other.outcome == Outcome::unknown) &&
         decided_to >= other.decided_to && std::ranges::includes(winning_moves, other.winning_moves) &&
         std::ranges::none_of(open_moves, [&](Number move) { return other.decides(move); }) &&
         (period || !other.period) && (nim_value || !other.nim_value);
}

bool Fact::absorb(const Fact& other) {
  assert(!contradiction_with(other));
  if (says_all_of(other)) return false;
  Fact both{outcome, reason, {}, std::max(decided_to, other.decided_to)};
  if (outcome == Outcome::unknown)
    std::tie(both.outcome, both.reason) = std::tie(other.outcome, other.reason);
  std::ranges::set_union(winning_moves, other.winning_moves, std::back_inserter(both.winning_moves));
  std::ranges::set_union(open_moves, other.open_moves, std::back_inserter(both.open_moves));
  std::erase_if(both.open_moves, [&](Number move) { return decides(move) || other.decides(move); });
  both.period = period ? period : other.period;
  both.period_start = period ? period_start : other.period_start;
  both.nim_value = nim_value ? nim_value : other.nim_value;
  *this = std::move(both);
  return true;
}

}  // namespace sylver
