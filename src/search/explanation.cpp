#include "search/explanation.hpp"

#include <algorithm>
#include <numeric>

#include "engine/cost/sieve_cost.hpp"
#include "engine/theorems.hpp"
#include "search/consult.hpp"
#include "search/effort.hpp"
#include "search/search.hpp"
#include "semigroup/apery_set.hpp"

namespace sylver {
namespace {

// Far enough to show the even moves of an even position, and the first odd ones of a long search.
Number last_listed_move(const Position& position, const Fact& fact, bool theorems) {
  constexpr Number kMostListed = 1000;
  constexpr Number kLeastListed = 200;
  if (const std::optional<Number> bound = bound_on_winning_moves(position, theorems))
    return std::min(*bound, kMostListed);
  const Number last_open = fact.open_moves.empty() ? 0 : fact.open_moves.back();
  const Number last_even = position.gcd() == 2 ? 2 * position.reduced().frobenius().value_or(kMostListed) : 0;
  return std::min(std::max({last_open, last_even, std::min(fact.decided_to, kLeastListed)}), kMostListed);
}

// Of a sweep or a sieve of the position itself, which must be finite or have the gcd 2. A sieve is priced
// for its first few hundred rows, and a long position may need any number more.
std::optional<Cost> cost_of_engine(const Position& position) {
  if (position.gcd() == 2) return estimate_sieve(position.reduced());
  if (!position.is_finite()) return std::nullopt;
  return std::min(estimate_size({{position}}).sweep, estimate_cells({&position, 1}),
                  [](const Cost& a, const Cost& b) { return a.core_seconds < b.core_seconds; });
}

// The cheapest step on a position whose gcd is above 2: its next finite move or, if it is short, a step on
// another open move.
OpenMove priced(Number move, const Position& reached, const FactBase& facts, bool theorems, int depth = 2) {
  OpenMove open{move, reached, can_be_proved_p(reached, theorems),
                theorems && last_move_that_can_win(reached), kHopeless};
  if (const std::optional<Cost> cost = cost_of_engine(reached)) {
    open.cost = *cost;
    return open;
  }
  constexpr Number kMostLookedAt = 1000;
  constexpr int kMostTried = 4;
  const Fact fact = consult(reached, facts, theorems).fact;
  open.can_be_refuted =
      fact.decided_to != kEveryMove || std::ranges::any_of(fact.open_moves, [&](Number reply) {
        return can_be_proved_p(reached.play(reply), theorems);
      });
  std::vector<Number> moves = fact.open_moves;
  for (Number next = std::min(fact.decided_to, kLargestNumber) + 1;
       next <= kLargestNumber && std::ssize(moves) < kMostLookedAt; ++next)
    moves.push_back(next);
  int tried = 0;
  for (const Number next : moves) {
    const bool is_finite = std::gcd(next, reached.gcd()) == 1;
    if (!is_finite && (depth == 0 || tried == kMostTried || last_move_that_can_win(reached) == std::nullopt))
      continue;
    if (reached.contains(next)) continue;
    const Outcome outcome = look_up(reached.play(next), facts, theorems).fact.outcome;
    if (outcome == Outcome::N) continue;
    if (outcome == Outcome::P) {
      std::tie(open.cost, open.next_move) = std::pair(Cost{}, next);
      break;
    }
    tried += is_finite ? 0 : 1;
    const Cost cost = priced(next, reached.play(next), facts, theorems, depth - 1).cost;
    if (cost.core_seconds < open.cost.core_seconds)
      std::tie(open.cost, open.next_move) = std::pair(cost, next);
    if (is_finite) break;
  }
  return open;
}

double priority_of(const OpenMove& open, const FactBase& facts) {
  const double chance = is_probably_p(open.position, facts) ? effort::kProbablyPChance
                        : open.is_short                     ? 1
                        : open.position.is_finite()         ? effort::kFiniteChance
                                                            : effort::kLongEvenChance;
  return open.cost.core_seconds / chance;
}

// Each answer is a search of its own, so they share a short time, the smallest moves first.
std::map<Number, Number> find_answers(const Position& position, Search& search, SearchOptions& options) {
  constexpr std::chrono::milliseconds kMostTime = std::chrono::seconds(5);
  const auto end =
      Budget::Clock::now() + std::min(options.time_limit.value_or(10 * kMostTime) / 10, kMostTime);
  options.moves = Moves::any;
  const Fact fact = consult(position, search.facts(), options.theorems).fact;
  std::map<Number, Number> answers;
  for (const Number move : moves_up_to(position, last_listed_move(position, fact, options.theorems))) {
    const Position reached = position.play(move);
    // An earlier move's answer may be this one's mate.
    const Fact of_reached = consult(reached, search.facts(), options.theorems).fact;
    std::vector<Number> winners = of_reached.winning_moves;
    const bool loses = of_reached.outcome == Outcome::N ||
                       (fact.decides(move) && !std::ranges::binary_search(fact.winning_moves, move));
    options.time_limit =
        std::chrono::duration_cast<std::chrono::milliseconds>(end - Budget::Clock::now()) / 2;
    if (loses && winners.empty() && options.time_limit->count() > 0)
      winners = search.solve({&reached, 1}).front().winning_moves;
    if (!winners.empty()) answers[move] = winners.front();
  }
  return answers;
}

}  // namespace

Explanation explain_position(const Position& position, FactBase& facts, SearchOptions options,
                             const SearchContext& context) {
  const Moves wanted = options.moves.value_or(Moves::any);
  options.moves = wanted;
  Search search(facts, options, context);
  Workload work({&position, 1}, {0}, search.facts(), options);
  search.answer(work);
  const std::map<Number, Number> answers = find_answers(position, search, options);
  // Those searches may have decided more of the position itself.
  work.consult_facts(0);
  options.moves = wanted;
  const Fact& fact = work.fact(0);
  Explanation explanation{work.verdict(0)};
  if (wanted != Moves::none) {
    explanation.verdict.winning_moves = fact.winning_moves;
    explanation.verdict.moves_complete = fact.outcome != Outcome::unknown && fact.is_complete();
  }
  explanation.p_is_provable = fact.outcome == Outcome::P || (fact.outcome == Outcome::unknown &&
                                                             can_be_proved_p(position, options.theorems));
  if (options.theorems && fact.outcome == Outcome::N && fact.winning_moves.empty())
    explanation.stealing_move = move_for_stealing(position, fact.open_moves, search.facts());
  explanation.listed_to = last_listed_move(position, fact, options.theorems);
  const std::optional<Number> bound = bound_on_winning_moves(position, options.theorems);
  explanation.is_bounded = (bound && *bound <= explanation.listed_to) || fact.outcome == Outcome::P;
  if (bound && !has_moves(fact, wanted)) {
    const std::optional<Cost> whole = cost_of_engine(position);
    if (whole && whole->core_seconds <= kHopelessSeconds) explanation.whole = whole;
  }

  const Budget untimed(context, std::nullopt);
  for (Number move = 2; move <= explanation.listed_to; ++move) {
    untimed.check();
    if (position.contains(move) || std::ranges::binary_search(fact.winning_moves, move)) continue;
    const Position reached = position.play(move);
    const Fact of_reached = consult(reached, search.facts(), options.theorems).fact;
    if (fact.decides(move) || of_reached.outcome == Outcome::N) {
      explanation.refuted.push_back(
          {move, answers.contains(move) ? std::optional(answers.at(move)) : std::nullopt});
    } else if (of_reached.outcome == Outcome::unknown && !has_moves(fact, wanted)) {
      explanation.open.push_back(priced(move, reached, search.facts(), options.theorems));
    }
  }
  if (!std::ranges::all_of(explanation.open, &OpenMove::can_be_refuted)) explanation.p_is_provable = false;
  std::ranges::stable_sort(explanation.open, {}, [&](const OpenMove& open) {
    return std::pair(!open.can_win, priority_of(open, search.facts()));
  });
  return explanation;
}

}  // namespace sylver
