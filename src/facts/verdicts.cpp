#include "facts/verdicts.hpp"

#include <algorithm>
#include <cassert>

namespace sylver {

Moves moves_wanted(const Position& position, const SearchOptions& options) {
  return options.moves.value_or(position.gcd() == 1 || position.gcd() == 2 ? Moves::all : Moves::any);
}

bool has_moves(const Fact& fact, Moves wanted) {
  if (fact.outcome == Outcome::unknown) return false;
  return fact.is_complete() || wanted == Moves::none ||
         (wanted == Moves::any && !fact.winning_moves.empty()) ||
         (wanted == Moves::least && fact.knows_least_move());
}

bool lacks_nim_value(const Fact& fact, const Position& position, const SearchOptions& options) {
  return options.nim && position.is_finite() && !position.is_over() && fact.outcome != Outcome::P &&
         !fact.nim_value;
}

bool has_all_wanted(const Fact& fact, const Position& position, const SearchOptions& options) {
  return has_moves(fact, moves_wanted(position, options)) && !lacks_nim_value(fact, position, options);
}

Verdict verdict_from(const Fact& fact, const Position& position, const SearchOptions& options, Limit limit) {
  assert(fact.outcome == Outcome::N || fact.winning_moves.empty());
  assert(fact.outcome != Outcome::P || fact.is_complete());
  // Unless it was told otherwise, a short position gives its whole list where that is known.
  const Moves wanted = !options.moves && fact.is_complete() ? Moves::all : moves_wanted(position, options);
  Verdict verdict{fact.outcome, fact.winning_moves, fact.outcome != Outcome::unknown && fact.is_complete(),
                  fact.reason};
  Number decided_to = fact.decided_to;
  if (wanted != Moves::all && !fact.winning_moves.empty()) {
    verdict.winning_moves.resize(wanted == Moves::none ? 0 : 1);
    verdict.moves_complete = false;
    decided_to = std::min(decided_to, fact.winning_moves.front());
  }
  if (options.nim && position.is_finite())
    verdict.nim_value = fact.outcome == Outcome::P ? 0 : fact.nim_value;
  // Otherwise it would be luck whether the period is known yet.
  if (fact.outcome == Outcome::P || wanted == Moves::all) {
    verdict.period = fact.period;
    verdict.period_start = fact.period_start;
  }
  if (has_all_wanted(fact, position, options)) return verdict;

  assert(limit != Limit::none);
  verdict.limit = limit;
  if (position.is_finite()) return verdict;
  std::ranges::copy_if(fact.open_moves, std::back_inserter(verdict.open_moves),
                       [&](Number move) { return move <= decided_to; });
  // A sieve stops at an even move, which may be one more than was asked.
  const Number asked = std::max(options.max_move.value_or(kLargestNumber),
                                verdict.open_moves.empty() ? 1 : verdict.open_moves.back());
  verdict.searched_to = decided_to == kEveryMove || decided_to == asked + 1 ? asked : decided_to;
  return verdict;
}

Fact fact_in(const Verdict& verdict, Moves wanted) {
  Fact fact{verdict.outcome, verdict.reason, verdict.winning_moves, verdict.searched_to.value_or(1)};
  if (verdict.moves_complete || verdict.outcome == Outcome::P) {
    fact.decided_to = kEveryMove;
  } else if (wanted != Moves::all && verdict.outcome == Outcome::N) {
    // Further winning moves may have been left out.
    const Number first = verdict.winning_moves.empty() ? 1 : verdict.winning_moves.front();
    fact.decided_to =
        wanted == Moves::least && verdict.limit == Limit::none ? first : std::min(fact.decided_to, first);
  }
  std::ranges::copy_if(verdict.open_moves, std::back_inserter(fact.open_moves),
                       [&](Number move) { return move <= fact.decided_to; });
  fact.period = verdict.period;
  fact.period_start = verdict.period_start;
  fact.nim_value = verdict.nim_value;
  return fact;
}

}  // namespace sylver
