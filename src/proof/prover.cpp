// Builds the graph of claims from the top. A P-position needs no search for its claim, only the N-positions
// below it do; those of one depth are solved together, so that they share their sieve.
#include "proof/prover.hpp"

#include <set>

#include "engine/sieve/sieve.hpp"
#include "engine/solver.hpp"
#include "engine/sweep/region_size.hpp"
#include "engine/theorems.hpp"
#include "proof/members.hpp"
#include "proof/replays.hpp"
#include "semigroup/apery_set.hpp"

namespace sylver {
namespace {

// Q holds a reply to every move of some two in a hundred of the positions above its root. It is the plainer
// proof, and is preferred up to `most_replies`.
Rule rule_for_finite_p(const Position& position, Engine engine, double most_replies) {
  if (engine == Engine::sweep || engine == Engine::reference ||
      position.multiplicity() > 2 * kLargestEvenMultiplicity)
    return Rule::member;
  if (engine == Engine::sieve || !fits_bitset(position)) return Rule::cell;
  const RegionSize region = estimate_size({{position}});
  const double replies = region.positions / 50 * static_cast<double>(position.genus().value());
  if (replies <= most_replies) return Rule::member;
  return estimate_sieve(even_part_of(position)).cost < 5 * replies ? Rule::cell : Rule::member;
}

class ClaimGraph {
 public:
  ClaimGraph(const SearchOptions& options, const SearchContext& context)
      : options_(options), context_(context) {}

  std::vector<ProofClaim> claims_for(const Position& root) {
    // An infinite position may need hundreds of finite ones, and these share their even parts.
    most_replies_ = root.is_finite() ? 3e7 : 1e6;
    for (unsolved_ = {root}; !unsolved_.empty();) {
      const std::vector<Position> positions(unsolved_.begin(), unsolved_.end());
      unsolved_.clear();
      const std::vector<Verdict> verdicts = solve_all(positions, options_, context_);
      for (std::size_t row = 0; row < positions.size(); ++row) {
        if (verdicts[row].outcome == Outcome::P && positions[row] != root)
          throw std::logic_error("a move leads from one P-position to another");
        take(positions[row], verdicts[row]);
      }
      std::erase_if(unsolved_, [&](const Position& position) { return steps_.contains(position); });
    }
    number(root);
    return std::move(claims_);
  }

 private:
  struct Step {
    Rule rule;
    /// The winning move, or the moves to refute.
    std::vector<Number> moves{};
    std::optional<std::int64_t> index{};
  };

  void take(const Position& position, const Verdict& verdict) {
    if (verdict.outcome == Outcome::P) return claim_p(position);
    if (!verdict.winning_moves.empty()) {
      steps_[position] = {Rule::move, {verdict.winning_moves.front()}};
      return claim_p(position.play(verdict.winning_moves.front()));
    }
    if (verdict.outcome == Outcome::unknown) throw NoProof(position, verdict);
    steps_[position] = {position.is_over() ? Rule::over : Rule::hutchings};
  }

  Rule rule_for_p(const Position& position) const {
    if (position.is_finite()) return rule_for_finite_p(position, options_.engine, most_replies_);
    if (!options_.theorems) return Rule::period;
    if (is_p_as_a_prime(position)) return Rule::prime;
    if (is_p_by_pairing(position)) return Rule::pairing;
    return last_move_that_can_win(position) ? Rule::short_position : Rule::period;
  }

  void claim_p(const Position& position) {
    if (steps_.contains(position)) return;
    Step& step = steps_[position] = {rule_for_p(position)};
    if (step.rule != Rule::short_position && step.rule != Rule::period) return;
    step.moves = moves_to_refute(position, step.rule);
    for (const Number move : step.moves) {
      Position reached = position.play(move);
      if (options_.theorems && is_n_by_hutchings(reached)) {
        steps_.try_emplace(std::move(reached), Step{Rule::hutchings});
      } else {
        unsolved_.insert(std::move(reached));
      }
    }
  }

  /// Lists the claim after its premises, and returns its index.
  std::int64_t number(const Position& position) {
    Step& step = steps_.at(position);
    if (step.index) return *step.index;
    ProofClaim claim{position, step.rule, step.rule == Rule::move ? step.moves.front() : 0};
    for (const Number move : step.moves) claim.premises.push_back(number(position.play(move)));
    claims_.push_back(std::move(claim));
    return step.index.emplace(std::ssize(claims_) - 1);
  }

  const SearchOptions& options_;
  const SearchContext& context_;
  double most_replies_ = 0;
  std::map<Position, Step> steps_;
  std::set<Position> unsolved_;
  std::vector<ProofClaim> claims_;
};

}  // namespace

std::vector<Number> moves_to_refute(const Position& position, Rule rule) {
  const Position reduced = position.reduced();
  std::vector<Number> moves{position.gcd()};
  for (const Number gap : moves_up_to(reduced, reduced.frobenius().value())) {
    moves.push_back(position.gcd() * gap);
    if (rule == Rule::short_position && gap % position.gcd() != 0) moves.push_back(gap);
  }
  std::sort(moves.begin(), moves.end());
  return moves;
}

Proof prove(const Position& position, SearchOptions options, const SearchContext& context) {
  options.moves = Moves::any;
  options.nim = false;
  Proof proof;
  proof.claims = ClaimGraph(options, context).claims_for(position);
  proof.position = position;
  proof.outcome = outcome_under(proof.claims.back().rule);
  proof.replays = replays_for(proof.claims, options, context);
  std::vector<Position> roots;
  for (const ProofClaim& claim : proof.claims) {
    if (claim.rule == Rule::member) roots.push_back(claim.position);
  }
  proof.members = members_for(std::move(roots), options, context);
  return proof;
}

}  // namespace sylver
