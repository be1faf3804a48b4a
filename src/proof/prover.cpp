// Builds the graph of claims from the top, out of the facts. A P-position needs no search for its claim, only
// the N-positions below it do; those of one depth are put to the search together, which mostly knows them
// already.
#include "proof/prover.hpp"

#include <set>
#include <utility>

#include "cost/sieve_cost.hpp"
#include "cost/sweep_cost.hpp"
#include "engine/sieve/sieve.hpp"
#include "engine/theorems.hpp"
#include "proof/members.hpp"
#include "proof/replays.hpp"
#include "search/search.hpp"
#include "semigroup/apery_set.hpp"

namespace sylver {
namespace {

enum class Finder : std::uint8_t { solver, sieve };

// Q holds a reply to every move of some two in a hundred of the positions above its root. It is the plainer
// proof. But an even position may need hundreds of finite ones, and as cells these share their even parts.
Rule rule_for_finite_p(const Position& position, Engine engine, Finder finder) {
  if (engine == Engine::sweep || engine == Engine::reference || is_too_wide_for_sieve(position))
    return Rule::member;
  if (engine == Engine::sieve || !fits_bitset(position)) return Rule::cell;
  const double replies =
      estimate_size({{position}}).positions / 50 * static_cast<double>(position.genus().value());
  if (replies <= (finder == Finder::sieve ? 1e5 : 3e7)) return Rule::member;
  constexpr double kSecondsPerReply = 5e-7;
  return finder == Finder::sieve ||
                 estimate_sieve(even_part_of(position)).core_seconds < kSecondsPerReply * replies
             ? Rule::cell
             : Rule::member;
}

class ClaimGraph {
 public:
  ClaimGraph(const SearchOptions& options, const SearchContext& context, Search& search)
      : options_(options), context_(context), search_(search) {}

  /// With a claim for each of `moves` too.
  std::vector<ProofClaim> claims_for(const Position& root, const std::vector<Number>& moves,
                                     const std::vector<Number>& winners) {
    const Verdict verdict = search_.solve({&root, 1}).front();
    verdict.outcome == Outcome::P ? claim_p(root, Finder::solver) : claim_n(root, verdict, Finder::solver);
    for (const Number move : moves)
      std::ranges::count(winners, move) > 0 ? claim_p(root.play(move), Finder::solver) : refute(root, move);
    while (!unrefuted_[Finder::solver].empty() || !unrefuted_[Finder::sieve].empty()) {
      for (const Finder finder : {Finder::solver, Finder::sieve}) refute_all(take_unrefuted(finder), finder);
    }
    for (const Number move : moves) number(root.play(move));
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

  std::vector<Position> take_unrefuted(Finder finder) {
    std::vector<Position> positions;
    for (const Position& position : std::exchange(unrefuted_[finder], {})) {
      if (!steps_.contains(position)) positions.push_back(position);
    }
    return positions;
  }

  // The finite moves of an even position are answered from its sieve, so that their answers are cells too.
  void refute_all(std::vector<Position> positions, Finder finder) {
    const auto finite = finder == Finder::sieve ? std::stable_partition(positions.begin(), positions.end(),
                                                                        std::not_fn(&Position::is_finite))
                                                : positions.end();
    const std::vector<Verdict> verdicts = search_.solve({positions.begin(), finite});
    for (std::size_t row = 0; row < verdicts.size(); ++row) claim_n(positions[row], verdicts[row], finder);
    const std::span<const Position> cells(finite, positions.end());
    if (cells.empty()) return;
    const Budget budget(context_, options_.time_limit);
    search_.engines().with_sieve([&](Sieve& sieve) {
      for (const Position& cell : cells) claim_move(cell, sieve.least_winning_move(cell, budget), finder);
    });
  }

  void claim_move(const Position& position, Number move, Finder finder) {
    steps_[position] = {Rule::move, {move}};
    claim_p(position.play(move), finder);
  }

  void claim_n(const Position& position, const Verdict& verdict, Finder finder) {
    if (verdict.outcome == Outcome::P)
      throw Contradiction("the facts have a move from one P-position to another, " + position.to_string());
    if (!verdict.winning_moves.empty()) return claim_move(position, verdict.winning_moves.front(), finder);
    if (!position.is_over() && !(options_.theorems && is_n_by_hutchings(position)))
      throw NoProof(position, verdict);
    steps_[position] = {position.is_over() ? Rule::over : Rule::hutchings};
  }

  Rule rule_for_p(const Position& position, Finder finder) const {
    if (position.is_finite()) return rule_for_finite_p(position, options_.engine, finder);
    if (!options_.theorems) return Rule::period;
    if (is_p_as_a_prime(position)) return Rule::prime;
    if (is_p_by_pairing(position)) return Rule::pairing;
    return last_move_that_can_win(position) ? Rule::short_position : Rule::period;
  }

  void claim_p(const Position& position, Finder finder) {
    if (steps_.contains(position)) return;
    Step& step = steps_[position] = {rule_for_p(position, finder)};
    if (step.rule != Rule::short_position && step.rule != Rule::period) return;
    step.moves = moves_to_refute(position, step.rule);
    for (const Number move : step.moves) refute(position, move);
  }

  void refute(const Position& position, Number move) {
    Position reached = position.play(move);
    if (options_.theorems && is_n_by_hutchings(reached)) {
      steps_.try_emplace(std::move(reached), Step{Rule::hutchings});
    } else {
      unrefuted_[uses_sieve(position, options_.engine) ? Finder::sieve : Finder::solver].insert(
          std::move(reached));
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
  Search& search_;
  std::map<Position, Step> steps_;
  std::map<Finder, std::set<Position>> unrefuted_;
  std::vector<ProofClaim> claims_;
};

// The rows of its own even part from which the checker reads the odd moves of a position; 0 if it needs none.
Row odd_rows_for(const Position& position, const MoveStatement& statement) {
  if (position.gcd() != 2) return 0;
  if (statement.period) return kNoRow;
  if (!statement.winning_moves || last_move_that_can_win(position)) return 0;
  return statement.last_move ? *statement.last_move / 2 + 1 : kNoRow;
}

// The moves that need claims of their own.
std::vector<Number> moves_to_claim(const Position& position, const MoveStatement& statement) {
  constexpr Number kLargestClaimedMove = 100'000;
  if (!statement.winning_moves) return {};
  const bool is_replayed = odd_rows_for(position, statement) > 0;
  const std::optional<Number> bound = is_replayed
                                          ? 2 * position.reduced().frobenius().value_or(kLargestNumber)
                                          : last_move_that_can_win(position);
  const Number last = std::min(bound.value_or(kLargestNumber), statement.last_move.value_or(kLargestNumber));
  if (last > kLargestClaimedMove) throw LimitReached(Limit::size);
  std::vector<Number> moves = moves_up_to(position, last);
  if (is_replayed) std::erase_if(moves, [](Number move) { return move % 2 == 1; });
  return moves;
}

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

Proof prove(const Position& position, FactBase& facts, SearchOptions options, const SearchContext& context,
            const MoveStatement& moves) {
  options.moves = Moves::any;
  options.nim = false;
  Proof proof;
  {
    Search search(facts, options, context);
    proof.claims = ClaimGraph(options, context, search)
                       .claims_for(position, moves_to_claim(position, moves),
                                   moves.winning_moves.value_or(std::vector<Number>()));
    const Budget budget(context, options.time_limit);
    search.engines().with_sieve([&](Sieve& sieve) {
      std::vector<Demand> demands;
      if (const Row rows = odd_rows_for(position, moves))
        demands.push_back({&sieve.part(position.reduced(), budget), rows});
      proof.replays = replays_for(proof.claims, demands, sieve, budget);
    });
  }
  proof.position = position;
  proof.outcome = outcome_under(proof.claims.back().rule);
  std::vector<Position> roots;
  for (const ProofClaim& claim : proof.claims) {
    if (claim.rule == Rule::member) roots.push_back(claim.position);
  }
  proof.members = members_for(std::move(roots), options, context);
  return proof;
}

}  // namespace sylver
