#include "search/assumptions.hpp"

#include <algorithm>

#include "engine/theorems.hpp"
#include "search/consult.hpp"
#include "semigroup/apery_set.hpp"

namespace sylver {
namespace {

class Assumer {
 public:
  explicit Assumer(const FactBase& facts) : facts_(facts) {}

  /// `depth` bounds how many moves deep it looks for a position whose moves all lose.
  ConditionalOutcome outcome_of(const Position& position, const Fact& proved, int depth) {
    const SourcedFact known = consult(position, facts_, true, {proved});
    if (known.fact.outcome != Outcome::unknown) return {known.fact.outcome};
    if (const SourcedFact* claim = facts_.claim_on(position)) return {claim->fact.outcome, {position}};
    for (const Number move : facts_.moves_to_claimed_p(position)) {
      const Position reached = position.play(move);
      if (known.fact.decides(move) || facts_.claim_on(reached) == nullptr) continue;
      if (ConditionalOutcome result = outcome_of(reached, {}, 0); result.outcome == Outcome::P)
        return {Outcome::N, std::move(result.assumes)};
    }
    return depth == 0 ? ConditionalOutcome() : by_open_moves(position, known.fact, depth);
  }

 private:
  ConditionalOutcome by_open_moves(const Position& position, const Fact& fact, int depth) {
    constexpr Number kLargestBound = 2000;
    std::vector<Number> moves = fact.open_moves;
    const std::optional<Number> bound =
        position.is_finite() ? position.frobenius() : last_move_that_can_win(position);
    const bool is_bounded = bound && *bound <= kLargestBound;
    if (is_bounded) moves = moves_up_to(position, *bound);
    ConditionalOutcome all_lose{is_bounded || fact.decided_to == kEveryMove ? Outcome::P : Outcome::unknown};
    for (const Number move : moves) {
      if (fact.decides(move)) continue;
      const ConditionalOutcome reached = outcome_of(position.play(move), {}, depth - 1);
      if (reached.outcome == Outcome::P) return {Outcome::N, reached.assumes};
      if (reached.outcome == Outcome::unknown) all_lose.outcome = Outcome::unknown;
      all_lose.assumes.insert(all_lose.assumes.end(), reached.assumes.begin(), reached.assumes.end());
    }
    return all_lose.outcome == Outcome::P ? all_lose : ConditionalOutcome();
  }

  const FactBase& facts_;
};

}  // namespace

ConditionalOutcome assume_claims(const Position& position, const Fact& known, const FactBase& facts) {
  if (facts.claims().empty()) return {};
  ConditionalOutcome result = Assumer(facts).outcome_of(position, known, 2);
  std::ranges::sort(result.assumes);
  result.assumes.erase(std::unique(result.assumes.begin(), result.assumes.end()), result.assumes.end());
  return result;
}

}  // namespace sylver
