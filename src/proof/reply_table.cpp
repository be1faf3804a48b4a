#include "proof/reply_table.hpp"

#include "proof/prover.hpp"
#include "semigroup/apery_set.hpp"

namespace sylver {
namespace {

std::vector<Reply> replies_of_member(const Proof& proof, const Position& position) {
  const Gaps gaps = narrowest(gaps_of(position));
  const StrategyEntry& member = *std::find_if(
      proof.members.begin(), proof.members.end(),
      [&](const StrategyEntry& other) { return std::ranges::equal(other.gaps.words(), gaps.words()); });
  std::vector<Reply> replies;
  for (const Number move : moves_up_to(position, gaps.highest())) {
    const Number answer = member.replies[replies.size()];
    replies.push_back({move, answer, position.play(move).play(answer), Rule::member});
  }
  return replies;
}

}  // namespace

const Assertion* main_assertion(const Proof& proof) {
  const Assertion& last = proof.assertions.back();
  if (last.rule == Rule::move) return &proof.assertions[last.premises.front()];
  return outcome_under(last.rule) == Outcome::P || last.rule == Rule::stealing ? &last : nullptr;
}

std::vector<Reply> replies_in(const Proof& proof, const Assertion& assertion) {
  if (assertion.rule == Rule::member) return replies_of_member(proof, assertion.position);
  if (assertion.premises.empty()) return {};
  std::vector<Reply> replies;
  for (const Number move : moves_to_refute(assertion)) {
    const Assertion& refutation = proof.assertions[assertion.premises[replies.size()]];
    if (refutation.rule == Rule::move) {
      const Assertion& reached = proof.assertions[refutation.premises.front()];
      replies.push_back({move, refutation.move, reached.position, reached.rule});
    } else {
      replies.push_back({.move = move, .rule = refutation.rule});
    }
  }
  return replies;
}

}  // namespace sylver
