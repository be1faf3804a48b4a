// The steps that an infinite position takes in its turn. A new rule of search goes here, and its figures in
// effort.hpp.
#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include <fmt/format.h>

#include "engine/theorems.hpp"
#include "search/consult.hpp"
#include "search/effort.hpp"
#include "search/infinite.hpp"

namespace sylver {
namespace {

// Costs mostly rise with the move, and an estimate may take longer than the effort at hand. So after some
// moves in a row that the effort does not pay for, the rest of their kind are not even estimated.
class Misses {
 public:
  bool are_enough() const { return weight_ >= effort::kEnoughMisses; }
  void reset() { weight_ = 0; }
  /// A miss counts once, and once more for each factor of ten by which its step is too costly.
  void add(double seconds, double allowance) {
    weight_ += 1 + std::log10(std::max(seconds / allowance, 1.0));
  }

 private:
  double weight_ = 0;
};

// A candidate gets little effort until its sieve is paid for, and then a hundred times as much. Spent at
// once, that would put a refutation that takes seconds into one sweep with others that take minutes.
std::vector<double> stages_up_to(double effort) {
  std::vector<double> stages{effort};
  while (stages.front() >= effort::kStageFactor * effort::kLeastStageSeconds)
    stages.insert(stages.begin(), stages.front() / effort::kStageFactor);
  return stages;
}

// "{16,40}, move 98", or "{16,40,98}, moves 21 to 25".
std::string name_of_step(const Position& position, const std::vector<Number>& moves) {
  const auto [least, greatest] = std::ranges::minmax(moves);
  return position.to_string() + (least == greatest ? fmt::format(", move {}", least)
                                                   : fmt::format(", moves {} to {}", least, greatest));
}

}  // namespace

bool InfiniteSearch::take_steps(const Turn& turn, double sieve_effort) {
  Inquiry& inquiry = turn.inquiry;
  turn.budget.check();
  if (update(inquiry, turn.wanted)) return false;
  const double left = can_sieve(inquiry) ? seconds_left_to_sieve(inquiry, sieve_effort) : HUGE_VAL;
  const bool is_sieve_next = can_sieve(inquiry) && left <= sieve_effort;
  if (is_sieve_next && (left < effort::kSmallSieveSeconds || turn.wanted == Moves::all)) return true;

  // The sieve decides all moves together. A step before it spares it only if the step's move wins, and so is
  // worth no more than that probability times what the sieve would take.
  Turn own = turn;
  if (is_sieve_next) own.effort = std::min(turn.effort, effort::kProbabilityOfShortP * left);
  if (update(inquiry, turn.wanted, with_more_moves_open(own))) return false;
  for (const double stage : is_sieve_next ? stages_up_to(own.effort) : std::vector{own.effort}) {
    own.effort = stage;
    if (!sweep_coprime_moves(own)) try_finite_moves(own);
    if (update(inquiry, turn.wanted)) return false;
    try_infinite_moves(own, is_sieve_next);
    if (update(inquiry, turn.wanted)) return false;
  }
  return is_sieve_next;
}

// An open move costs a little in every round, so their number grows only slowly with the effort.
SourcedFact InfiniteSearch::with_more_moves_open(const Turn& turn) const {
  const double round = std::max(std::log2(turn.effort / effort::kFirstRound), 0.0);
  const auto most_open =
      static_cast<std::size_t>(effort::kFirstOpenMoves + effort::kOpenMovesPerRound * round);
  auto most_new = static_cast<std::size_t>(effort::kFirstOpenMoves * std::exp2(round / 2));
  const Position& position = turn.inquiry.position;
  SourcedFact known = turn.inquiry.known;
  const Number last = last_move_to_open(turn.inquiry, turn.wanted);
  while (most_new > 0 && known.fact.open_moves.size() < most_open && known.fact.decided_to < last) {
    turn.budget.check();
    const Number move = known.fact.decided_to + 1;
    const bool needs_a_look = !known.fact.decides(move) && !position.contains(move);
    known.fact.decided_to = move;
    if (!needs_a_look) continue;
    --most_new;
    known.fact.open_moves.push_back(move);
    close_move(position, move, look_up(position.play(move), facts_, options_.theorems), facts_, known);
  }
  return known;
}

double InfiniteSearch::claim_factor(const Position& reached) const {
  const SourcedFact* claim = facts_.claim_on(reached);
  return claim == nullptr                    ? 1
         : claim->fact.outcome == Outcome::P ? effort::kClaimFactor
                                             : 1 / effort::kClaimFactor;
}

double InfiniteSearch::chance_of_infinite(const Position& reached, bool is_short) const {
  if (is_probably_p(reached, facts_)) return effort::kProbablyPChance;
  if (is_short || !options_.theorems) return 1;
  return reached.gcd() == 2 ? effort::kLongEvenChance : 0;
}

// The open moves that matter, after any that are claimed to win, which need not be open yet.
std::vector<Number> InfiniteSearch::moves_to_try(const Turn& turn) const {
  const Fact& fact = turn.inquiry.known.fact;
  const std::vector<Number> claimed = facts_.moves_to_claimed_p(turn.inquiry.position);
  std::vector<Number> moves = claimed;
  std::ranges::set_difference(fact.open_moves, claimed, std::back_inserter(moves));
  const bool is_bounded = turn.wanted == Moves::least && !fact.winning_moves.empty();
  std::erase_if(moves, [&](Number move) {
    return fact.decides(move) || (is_bounded && move > fact.winning_moves.front()) ||
           turn.inquiry.steps[move].blocked != Limit::none;
  });
  return moves;
}

bool InfiniteSearch::sweep_coprime_moves(const Turn& turn) {
  Inquiry& inquiry = turn.inquiry;
  if (!has_coprime_sweep(inquiry.position, options_)) return false;
  if (!inquiry.coprime) inquiry.coprime.emplace(inquiry.position, options_.max_move.value_or(kLargestNumber));
  CoprimeBounds& bounds = *inquiry.coprime;
  const auto is_finite_move = [&](Number move) { return std::gcd(move, inquiry.position.gcd()) == 1; };
  const auto has_open_move_to = [&](Number bound) {
    const Fact& fact = inquiry.known.fact;
    return fact.decided_to < bound || std::ranges::any_of(fact.open_moves, [&](Number move) {
             return move <= bound && is_finite_move(move);
           });
  };
  const auto is_past_least_winner = [&] {
    const std::vector<Number>& winners = inquiry.known.fact.winning_moves;
    return turn.wanted == Moves::least && !winners.empty() && !has_open_move_to(winners.front() - 1);
  };
  while (!bounds.is_at_end() && inquiry.coprime_limit == Limit::none &&
         bounds.next_seconds() <= turn.effort * turn.finite_chance && !is_past_least_winner()) {
    double seconds = bounds.next_seconds();
    if (has_open_move_to(bounds.next())) {
      if (!is_ours(inquiry.position, seconds)) break;
      const std::optional<Limit> limit = run_step(
          turn.budget.for_step(fmt::format("{}, moves to {}", inquiry.position.to_string(), bounds.next())),
          [&] { return is_answered_by_facts(inquiry, turn.wanted); },
          [&](const Budget& watched) {
            watched.report("sweeping");
            seconds = engines_.sweep_coprime_moves(inquiry.position, bounds.next(), watched);
          });
      if (limit) inquiry.coprime_limit = *limit;
      if (update(inquiry, turn.wanted) || limit != Limit::none) break;
    }
    bounds.advance(seconds);
  }
  return bounds.swept_to() > 0 && !bounds.is_at_end() && inquiry.coprime_limit == Limit::none;
}

void InfiniteSearch::try_finite_moves(const Turn& turn) {
  // Those of one multiplicity share a sweep.
  std::map<Number, std::vector<Number>> by_multiplicity;
  Misses misses;
  const Number last = last_move_to_open(turn.inquiry, Moves::none);
  for (const Number move : moves_to_try(turn)) {
    if (std::gcd(move, turn.inquiry.position.gcd()) != 1) continue;
    Step& step = turn.inquiry.steps[move];
    // An earlier run may have left moves open that are beyond the limit of this one.
    if (move > last && turn.inquiry.known.fact.decided_to >= move) step.blocked = Limit::moves;
    if (step.blocked != Limit::none || (!step.seconds && misses.are_enough())) continue;
    turn.budget.check();
    const Position reached = turn.inquiry.position.play(move);
    if (!step.seconds) step.seconds = engines_.cost_of(reached).core_seconds;
    if (*step.seconds > kHopelessSeconds) step.blocked = Limit::size;
    const double factor = claim_factor(reached);
    const double allowance = turn.effort * turn.finite_chance;
    const bool is_paid = step.blocked == Limit::none && *step.seconds <= allowance * factor;
    is_paid || factor > 1 ? misses.reset() : misses.add(*step.seconds, allowance);
    if (is_paid && look_up(reached, facts_, options_.theorems).fact.outcome == Outcome::unknown)
      by_multiplicity[factor > 1 ? 0 : reached.multiplicity()].push_back(move);
  }
  for (const auto& [multiplicity, moves] : by_multiplicity) {
    sweep_moves(turn, moves);
    if (update(turn.inquiry, turn.wanted)) return;
  }
}

// One move that outgrows the memory must not take the others with it.
void InfiniteSearch::sweep_moves(const Turn& turn, std::vector<Number> moves) {
  Inquiry& inquiry = turn.inquiry;
  std::erase_if(moves, [&](Number move) {
    const Position reached = inquiry.position.play(move);
    return !is_ours(reached, inquiry.steps[move].seconds.value_or(0)) ||
           look_up(reached, facts_, options_.theorems).fact.outcome != Outcome::unknown;
  });
  if (moves.empty()) return;
  std::vector<Position> reached;
  for (const Number move : moves) reached.push_back(inquiry.position.play(move));
  std::vector<Outcome> outcomes;
  const std::optional<Limit> limit = run_step(
      turn.budget.for_step(name_of_step(inquiry.position, moves)),
      [&] { return is_answered_by_facts(inquiry, turn.wanted); },
      [&](const Budget& watched) {
        watched.report("sweeping");
        outcomes = engines_.decide_finite(reached, estimate_size({reached}), watched);
      });
  if (!limit) return;
  if (limit == Limit::none) {
    SourcedFact found = inquiry.known;
    for (std::size_t index = 0; index < moves.size(); ++index)
      close_move(inquiry.position, moves[index], {{outcomes[index]}, {Sources::kThisRun}}, facts_, found);
    update(inquiry, turn.wanted, std::move(found));
  } else if (moves.size() == 1) {
    inquiry.steps[moves.front()].blocked = *limit;
  } else {
    for (const Number move : moves) sweep_moves(turn, {move});
  }
}

void InfiniteSearch::try_infinite_moves(const Turn& turn, bool only_short) {
  struct Candidate {
    /// Its cost over its chance where a sieve can decide it, and otherwise infinite.
    double priority;
    double chance;
    Number move;
    Inquiry* inquiry;
  };
  const Position& position = turn.inquiry.position;
  std::vector<Candidate> candidates;
  Misses among_short, among_long;
  for (const Number move : moves_to_try(turn)) {
    if (std::gcd(move, position.gcd()) == 1) continue;
    const Position reached = position.play(move);
    const bool is_short = options_.theorems && last_move_that_can_win(reached);
    const double factor = claim_factor(reached);
    if (only_short && !is_short && factor <= 1) continue;
    turn.budget.check();
    const double chance = factor * chance_of_infinite(reached, is_short);
    Candidate candidate{HUGE_VAL, chance, move, &inquiry_into(reached)};
    Misses& misses = is_short ? among_short : among_long;
    if (can_sieve(*candidate.inquiry) && (candidate.inquiry->sieve_seconds || !misses.are_enough())) {
      const double allowance = turn.effort * chance;
      const double seconds = seconds_left_to_sieve(*candidate.inquiry, allowance);
      if (seconds <= allowance) candidate.priority = sieve_seconds(*candidate.inquiry) / chance;
      seconds <= allowance || factor > 1 ? misses.reset() : misses.add(seconds, allowance);
    }
    candidates.push_back(candidate);
  }
  std::ranges::stable_sort(candidates, {}, [](const Candidate& candidate) {
    return std::pair(candidate.priority, -candidate.chance);
  });

  // To be P, or to have its least or all winning moves, a position needs every move refuted, by its sieve if
  // it has one.
  const bool needs_refutations =
      !can_sieve(turn.inquiry) &&
      (turn.wanted == Moves::all || turn.wanted == Moves::least ||
       (turn.inquiry.known.fact.outcome == Outcome::unknown && can_be_proved_p(position, options_.theorems)));
  // Moves that cannot be proved to win are ranked apart, or the easiest of them would wait behind all others.
  std::array<double, 2> ranks{};
  for (const Candidate& candidate : candidates) {
    Inquiry& reached = *candidate.inquiry;
    double share = candidate.chance;
    if (candidate.priority == HUGE_VAL) {
      if (only_short) break;
      // The first gets the most, and all together get less than this round.
      const bool may_win_without_sieve = candidate.chance >= 1 && !can_sieve(reached);
      const double rank = ++ranks[candidate.chance == 0 && !needs_refutations ? 1 : 0];
      share =
          (needs_refutations || may_win_without_sieve ? 1 : effort::kUnneededRefutations) / (2 * rank * rank);
    }
    advance(reached, turn.effort * share, turn.budget.for_step(name_of_step(position, {candidate.move})));
    if (reached.known.fact.outcome == Outcome::unknown) {
      turn.inquiry.steps[candidate.move].blocked = dead_end(reached, Moves::none);
    } else if (update(turn.inquiry, turn.wanted)) {
      return;
    }
  }
}

}  // namespace sylver
