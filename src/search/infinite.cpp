// The rounds, and what an inquiry knows. infinite_steps.cpp has the steps.
#include "search/infinite.hpp"

#include <array>
#include <cmath>
#include <numeric>

#include "engine/cost/sieve_cost.hpp"
#include "engine/theorems.hpp"
#include "facts/verdicts.hpp"
#include "search/consult.hpp"
#include "search/effort.hpp"

namespace sylver {

InfiniteSearch::Inquiry& InfiniteSearch::inquiry_into(const Position& position) {
  if (const auto known = inquiries_.find(position); known != inquiries_.end()) return known->second;
  // With its steps and its fact.
  constexpr std::size_t kBytesPerInquiry = 2048;
  reservation_.add(kBytesPerInquiry);
  return inquiries_.emplace(position, Inquiry{position}).first->second;
}

bool InfiniteSearch::update(Inquiry& inquiry, Moves wanted, SourcedFact found) {
  inquiry.known = consult(inquiry.position, facts_, options_.theorems, std::move(found));
  if (inquiry.known.fact != fact_without_search(inquiry.position, options_.theorems))
    facts_.add_own(inquiry.position, inquiry.known.fact, inquiry.known.sources);
  const bool is_answered = has_moves(inquiry.known.fact, wanted);
  if (is_answered) inquiry.steps.clear();
  return is_answered;
}

Row InfiniteSearch::last_horizon() const { return (options_.max_move.value_or(kLargestNumber) + 1) / 2; }

// The moves that can win a short position are few, and are all tried whatever `max_move` says.
Number InfiniteSearch::last_move_to_open(const Inquiry& inquiry, Moves wanted) const {
  const std::optional<Number> bound = bound_on_winning_moves(inquiry.position, options_.theorems);
  const Number last = bound.value_or(options_.max_move.value_or(kLargestNumber));
  const std::vector<Number>& winners = inquiry.known.fact.winning_moves;
  return wanted == Moves::least && !winners.empty() ? std::min(last, winners.front() - 1) : last;
}

bool InfiniteSearch::can_sieve(const Inquiry& inquiry) const {
  // An earlier run may have sieved it as far as it may be.
  const Fact& fact = inquiry.known.fact;
  if (fact.open_moves.empty() && fact.decided_to != kEveryMove && fact.decided_to >= 2 * last_horizon() - 1 &&
      fact.decided_to >= 2 * inquiry.position.reduced().frobenius().value_or(kLargestNumber))
    return false;
  return uses_sieve(inquiry.position, options_.engine) && inquiry.sieve_limit == Limit::none &&
         inquiry.horizon < last_horizon();
}

Limit InfiniteSearch::sieve_limit(const Position& position) const {
  const auto known = inquiries_.find(position);
  return known == inquiries_.end() ? Limit::none : known->second.sieve_limit;
}

Limit InfiniteSearch::dead_end(Inquiry& inquiry, Moves wanted) const {
  const Limit out_of_moves =
      options_.max_move.value_or(kLargestNumber) == kLargestNumber ? Limit::no_known_method : Limit::moves;
  if (can_sieve(inquiry)) return Limit::none;
  // What a sieve leaves open may yet fall to a theorem or a fact that it does not know.
  const Number last = last_move_to_open(inquiry, wanted);
  if (inquiry.known.fact.decided_to < last) return Limit::none;
  Limit first = inquiry.sieve_limit;
  for (const Number move : inquiry.known.fact.open_moves) {
    if (move > last && wanted == Moves::least) break;
    if (inquiry.steps[move].blocked == Limit::none) return Limit::none;
    if (first == Limit::none) first = inquiry.steps[move].blocked;
  }
  return first != Limit::none ? first : out_of_moves;
}

double InfiniteSearch::sieve_seconds(Inquiry& inquiry) const {
  if (!inquiry.sieve_seconds)
    inquiry.sieve_seconds =
        std::max(estimate_sieve(inquiry.position.reduced()).core_seconds, rate::kSecondsPerEvenPart);
  if (*inquiry.sieve_seconds > kHopelessSeconds) inquiry.sieve_limit = Limit::size;
  return *inquiry.sieve_seconds;
}

// Hardly ever is more than nine tenths of a sieve done for the sake of others, so only then is it worth a
// look. Most positions get less effort than a good estimate takes, and for those a lower bound will do.
double InfiniteSearch::seconds_left_to_sieve(Inquiry& inquiry, double effort) {
  const double worth_a_look = 10 * effort;
  if (!inquiry.sieve_seconds) {
    const double least = seconds_to_sieve_alone(inquiry.position.reduced());
    if (least > worth_a_look && least <= kHopelessSeconds) return least;
  }
  const double whole = sieve_seconds(inquiry);
  if (inquiry.horizon > 0) return 0;
  return whole < effort::kSmallSieveSeconds || whole > worth_a_look
             ? whole
             : engines_.cost_of(inquiry.position).core_seconds;
}

// Few even parts outlive their first rows, so later rows are cheap, and the horizon doubles with the effort.
EvenQuestion InfiniteSearch::question_about(Inquiry& inquiry, Moves wanted, double effort) {
  constexpr int kMostDoublings = 40;
  const int doublings = std::clamp(std::ilogb(effort / sieve_seconds(inquiry)), 0, kMostDoublings);
  const Row horizon = std::min(std::max(effort::kFirstHorizon << doublings, inquiry.horizon), last_horizon());
  EvenQuestion question{inquiry.position, horizon, wanted};
  if (sieve_seconds(inquiry) < effort::kLeastSecondsToSpare) return question;
  // The last rows of a large sieve are all for a few moves, which the facts may decide.
  gaps_of(inquiry.position.reduced()).for_each([&](int gap) {
    const Number move = 2 * Number{gap};
    if (inquiry.known.fact.decides(move) || update(inquiry_into(inquiry.position.play(move)), Moves::none))
      question.decided_moves.push_back(move);
  });
  return question;
}

// Returns whether they have all got there. One question that outgrows the memory must not take the others
// with it.
bool InfiniteSearch::sieve_to_horizons(std::span<const SieveTurn> turns, const Budget& budget) {
  std::vector<EvenQuestion> questions;
  for (const SieveTurn& turn : turns) questions.push_back(turn.question);
  const auto is_needless = [&] {
    return std::ranges::all_of(
        turns, [&](const SieveTurn& turn) { return is_answered_by_facts(*turn.inquiry, turn.wanted); });
  };
  const std::optional<Limit> limit =
      run_step(budget, is_needless, [&](const Budget& watched) { engines_.sieve(questions, watched); });
  if (!limit) return false;
  for (const SieveTurn& turn : turns) {
    if (limit == Limit::none) {
      turn.inquiry->horizon = turn.question.horizon;
    } else if (turns.size() == 1) {
      turn.inquiry->sieve_limit = *limit;
    } else {
      sieve_to_horizons({&turn, 1}, budget);
    }
  }
  return limit == Limit::none;
}

// What is undecided after the first rows mostly waits for one late winner, and later rows are cheap. So the
// horizon doubles at once, for a share of what the first rows took.
void InfiniteSearch::sieve_whole(std::vector<SieveTurn> turns, const Budget& budget) {
  std::erase_if(turns, [&](const SieveTurn& turn) {
    const double seconds = contact_.team != nullptr ? seconds_left_to_sieve(*turn.inquiry, HUGE_VAL) : 0;
    return !is_ours(turn.inquiry->position, seconds) || update(*turn.inquiry, turn.wanted);
  });
  const double start = engines_.sieved_seconds();
  double first_rows = 0;
  while (!turns.empty() && sieve_to_horizons(turns, budget)) {
    const double spent = engines_.sieved_seconds() - start;
    if (first_rows == 0) first_rows = spent;
    std::erase_if(turns, [&](const SieveTurn& turn) {
      const bool is_over = update(*turn.inquiry, turn.wanted) || !can_sieve(*turn.inquiry);
      if (is_over && contact_.team != nullptr) contact_.team->release(turn.inquiry->position);
      return is_over;
    });
    std::erase_if(turns, [&](const SieveTurn& turn) {
      const double share = is_probably_p(turn.inquiry->position, facts_) ? effort::kLaterRowsShareIfProbablyP
                                                                         : effort::kLaterRowsShare;
      return spent >= (1 + share) * first_rows;
    });
    for (SieveTurn& turn : turns) turn.question.horizon = std::min(2 * turn.question.horizon, last_horizon());
  }
}

void InfiniteSearch::advance(Inquiry& inquiry, double effort, const Budget& budget) {
  if (effort <= inquiry.effort || effort < effort::kFirstRound / 2) return;
  inquiry.effort = effort;
  const double finite_chance =
      inquiry.position.gcd() % 2 == 0 ? effort::kFiniteChance : effort::kFiniteChanceWithoutSieve;
  if (!take_steps({inquiry, Moves::none, effort, finite_chance, budget}, effort)) return;
  sieve_whole({{&inquiry, Moves::none, question_about(inquiry, Moves::none, effort)}}, budget);
  update(inquiry, Moves::none);
}

void InfiniteSearch::run_rounds(std::span<const Root> roots, double most_effort, const Budget& budget,
                                const std::function<void(std::size_t, Limit)>& ended) {
  std::vector<std::size_t> open(roots.size());
  std::iota(open.begin(), open.end(), 0);
  // An earlier sieve may have stopped at the outcome.
  for (const Root& root : roots) inquiry_into(root.position).horizon = 0;
  const auto has_ended = [&](std::size_t index) {
    Inquiry& inquiry = inquiry_into(roots[index].position);
    const bool is_answered = update(inquiry, roots[index].wanted);
    const Limit limit = is_answered ? Limit::none : dead_end(inquiry, roots[index].wanted);
    if (is_answered || limit != Limit::none) ended(index, limit);
    return is_answered || limit != Limit::none;
  };

  for (double effort = effort::kFirstRound; !open.empty(); effort *= 2) {
    if (effort > std::min(most_effort, effort::kWholeSieveLead * kHopelessSeconds))
      throw LimitReached(Limit::size);
    std::vector<std::size_t> still_open;
    std::vector<SieveTurn> whole;
    left_to_team_seconds_ = HUGE_VAL;
    for (const std::size_t index : open) {
      const Root& root = roots[index];
      Inquiry& inquiry = inquiry_into(root.position);
      const bool is_sieve_due = (root.wanted == Moves::all || root.wants_all_later) && can_sieve(inquiry);
      double sieve_effort = is_sieve_due ? effort::kWholeSieveLead * effort : effort;
      if (root.wanted != Moves::all && open.size() > 1)
        sieve_effort = std::min(sieve_effort, std::max(effort, effort::kLargestEarlySieveSeconds));
      const double finite_chance = is_sieve_due && sieve_effort > effort
                                       ? effort::kFiniteChanceBeforeWholeSieve
                                   : root.position.gcd() % 2 == 0 ? effort::kFiniteChance
                                                                  : effort::kFiniteChanceWithoutSieve;
      root_ = &root;
      try {
        if (take_steps({inquiry, root.wanted, effort, finite_chance, budget}, sieve_effort))
          whole.push_back({&inquiry, root.wanted, question_about(inquiry, root.wanted, sieve_effort)});
      } catch (const RootIsAnswered&) {
        assert(is_answered_by_facts(inquiry, root.wanted));
      }
      root_ = nullptr;
      if (!has_ended(index)) still_open.push_back(index);
    }
    // Together they have more even parts of each genus, for the threads to share.
    sieve_whole(std::move(whole), budget);
    open = std::move(still_open);
    std::erase_if(open, has_ended);
    contact_.pause();
    // While others have the likelier steps, one that costs far more is not worth starting.
    if (!open.empty() && contact_.team != nullptr &&
        effort > effort::kLeadOverTeam * static_cast<double>(contact_.team->size()) * left_to_team_seconds_) {
      wait_for_team(budget);
      effort /= 2;
    }
  }
}

}  // namespace sylver
