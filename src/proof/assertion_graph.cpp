#include "proof/assertion_graph.hpp"

#include <utility>

#include "engine/cost/sieve_cost.hpp"
#include "engine/cost/sweep_cost.hpp"
#include "engine/sieve/sieve.hpp"
#include "engine/theorems.hpp"
#include "proof/replays.hpp"
#include "search/consult.hpp"
#include "semigroup/apery_set.hpp"

namespace sylver {

std::vector<Number> moves_to_refute(const Assertion& assertion) {
  const bool steals = assertion.rule == Rule::stealing;
  const Position position = steals ? assertion.position.play(assertion.move) : assertion.position;
  const Position reduced = position.reduced();
  std::vector<Number> moves{position.gcd()};
  for (const Number gap : moves_up_to(reduced, reduced.frobenius().value())) {
    moves.push_back(position.gcd() * gap);
    if (assertion.rule != Rule::period && gap % position.gcd() != 0) moves.push_back(gap);
  }
  if (steals)
    std::erase_if(moves, [&](Number move) { return assertion.position.play(move).contains(assertion.move); });
  std::sort(moves.begin(), moves.end());
  return moves;
}

std::vector<Position> AssertionGraph::premises_of(const Position& position, const Step& step) {
  if (step.rule == Rule::move) return {position.play(step.move)};
  const Position start = step.rule == Rule::stealing ? position.play(step.move) : position;
  std::vector<Position> premises;
  for (const Number move : step.refuted) premises.push_back(start.play(move));
  return premises;
}

void AssertionGraph::assert_verdict(const Position& position, const Verdict& verdict) {
  verdict.outcome == Outcome::P ? assert_p(position, Finder::solver)
                                : assert_n(position, verdict, Finder::solver);
}

void AssertionGraph::assert_move(const Position& position, Number move, bool wins) {
  wins ? assert_p(position.play(move), Finder::solver) : refute(position, move);
}

bool AssertionGraph::assert_by_theorem(const Position& position) {
  if (!position.is_over() && !(options_.theorems && is_n_by_hutchings(position))) return false;
  steps_.try_emplace(position, Step{position.is_over() ? Rule::over : Rule::hutchings});
  return true;
}

void AssertionGraph::complete() {
  while (!unrefuted_[Finder::solver].empty() || !unrefuted_[Finder::sieve].empty()) {
    for (const Finder finder : {Finder::solver, Finder::sieve}) refute_all(finder);
  }
  answer_cells();
}

// The finite moves of an even position are answered from its sieve, so that their answers are cells too.
void AssertionGraph::refute_all(Finder finder) {
  std::vector<Position> searched;
  for (const Position& position : std::exchange(unrefuted_[finder], {})) {
    if (finder == Finder::sieve && position.is_finite()) {
      cells_.insert(position);
    } else if (!is_decided(position)) {
      searched.push_back(position);
    }
  }
  const std::vector<Verdict> verdicts = search_.solve(searched);
  for (std::size_t row = 0; row < verdicts.size(); ++row) assert_n(searched[row], verdicts[row], finder);
}

// Planes keep no cells, so one pass is to serve the cells of every depth, and the replays too. The answers
// reach finite positions, which need no further assertions.
void AssertionGraph::answer_cells() {
  std::vector<Position> cells;
  for (const Position& cell : std::exchange(cells_, {})) {
    if (!is_decided(cell)) cells.push_back(cell);
  }
  if (cells.empty()) return;
  const Budget budget(context_, options_.time_limit);
  search_.engines().with_sieve([&](Sieve& sieve) {
    std::vector<Demand> of_replays;
    for (const auto& [position, step] : steps_) {
      if (const std::optional<Demand> demand = demand_of(position, step.rule, sieve, budget))
        of_replays.push_back(*demand);
    }
    sieve.expect(cells, true, budget, of_replays);
    for (const Position& cell : cells)
      assert_won(cell, sieve.winning_moves(cell, budget, true).at(0), Finder::sieve);
  });
}

void AssertionGraph::assert_won(const Position& position, Number move, Finder finder) {
  steps_[position] = {Rule::move, move};
  assert_p(position.play(move), finder);
}

bool AssertionGraph::assert_by_stealing(const Position& position, const Verdict& verdict) {
  if (!options_.theorems) return false;
  const std::optional<Number> move = move_for_stealing(position, verdict.open_moves, search_.facts());
  if (!move) return false;
  const Position reached = position.play(*move);
  if (position == shown_) shown_ = reached;
  const Step& step =
      steps_[position] = {Rule::stealing, *move, moves_to_refute({position, Rule::stealing, *move})};
  for (const Number reply : step.refuted) refute(reached, reply);
  return true;
}

void AssertionGraph::assert_n(const Position& position, const Verdict& verdict, Finder finder) {
  if (verdict.outcome == Outcome::P)
    throw Contradiction("the facts have a move from one P-position to another, " + position.to_string());
  if (!verdict.winning_moves.empty()) return assert_won(position, verdict.winning_moves.front(), finder);
  if (assert_by_theorem(position) || assert_by_stealing(position, verdict)) return;
  if (on_failure_ == OnFailure::stop) throw NoProof(position, verdict);
  failures_.try_emplace(position, position, verdict);
}

// A strategy set is the plainer proof. It holds about one in fifty of the positions that contain its root,
// with an answer to each move. But an even position may need hundreds of finite P-positions, and as cells
// these share their even parts.
Rule AssertionGraph::rule_for_finite_p(const Position& position, Finder finder) const {
  const Engine engine = options_.engine;
  if (engine == Engine::sweep || engine == Engine::reference || is_too_wide_for_sieve(position))
    return Rule::member;
  if (engine == Engine::sieve || !fits_bitset(position)) return Rule::cell;
  // A table may have thousands of small ones, and an estimate takes longer than their proofs.
  constexpr Number kSmallGenus = 16;
  if (position.genus() <= kSmallGenus) return Rule::member;
  const double replies =
      estimate_size({{position}}).positions / 50 * static_cast<double>(position.genus().value());
  if (replies <= (finder == Finder::sieve ? 1e5 : 3e7)) return Rule::member;
  constexpr double kSecondsPerReply = 5e-7;
  return finder == Finder::sieve ||
                 estimate_sieve(even_part_of(position)).core_seconds < kSecondsPerReply * replies
             ? Rule::cell
             : Rule::member;
}

Rule AssertionGraph::rule_for_p(const Position& position, Finder finder) const {
  if (position.is_finite()) return rule_for_finite_p(position, finder);
  if (!options_.theorems) return Rule::period;
  if (is_p_as_a_prime(position)) return Rule::prime;
  if (is_p_by_pairing(position)) return Rule::pairing;
  return last_move_that_can_win(position) ? Rule::short_position : Rule::period;
}

void AssertionGraph::assert_p(const Position& position, Finder finder) {
  if (steps_.contains(position)) return;
  Step& step = steps_[position] = {rule_for_p(position, finder)};
  if (step.rule != Rule::short_position && step.rule != Rule::period) return;
  step.refuted = moves_to_refute({position, step.rule});
  for (const Number move : step.refuted) refute(position, move);
}

void AssertionGraph::refute(const Position& position, Number move) {
  constexpr Number kLargestQuickGenus = 50;
  Position reached = position.play(move);
  const bool wants_answer =
      position == shown_ && reached.genus().value_or(kLargestNumber) <= kLargestQuickGenus;
  if (wants_answer || !assert_by_theorem(reached))
    unrefuted_[uses_sieve(position, options_.engine) ? Finder::sieve : Finder::solver].insert(
        std::move(reached));
}

const NoProof* AssertionGraph::obstacle_to(const Position& position) {
  const auto found = steps_.find(position);
  if (found == steps_.end()) return &failures_.at(position);
  Step& step = found->second;
  if (step.obstacle) return *step.obstacle;
  for (const Position& premise : premises_of(position, step)) {
    if (const NoProof* obstacle = obstacle_to(premise)) return step.obstacle.emplace(obstacle);
  }
  return step.obstacle.emplace(nullptr);
}

void AssertionGraph::win_by(const Position& position, Number move) {
  if (!steps_.contains(position) || obstacle_to(position) != nullptr) steps_[position] = {Rule::move, move};
}

std::int64_t AssertionGraph::list(const Position& position) {
  Step& step = steps_.at(position);
  if (step.index) return *step.index;
  Assertion assertion{position, step.rule, step.move};
  for (const Position& premise : premises_of(position, step)) assertion.premises.push_back(list(premise));
  listed_.push_back(std::move(assertion));
  return step.index.emplace(std::ssize(listed_) - 1);
}

}  // namespace sylver
