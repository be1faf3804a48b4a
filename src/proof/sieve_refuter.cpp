#include "proof/sieve_refuter.hpp"

#include <stdexcept>

#include "semigroup/apery_set.hpp"

namespace sylver {

std::vector<Number> SieveRefuter::answers_to(const std::vector<Position>& positions, const Budget& budget) {
  std::vector<Number> answers(positions.size());
  for (Row horizon = 256;; horizon *= 2) {
    std::vector<std::size_t> open;
    std::vector<EvenQuestion> questions;
    for (std::size_t index = 0; index < positions.size(); ++index) {
      if (positions[index].is_finite() || answers[index] != 0) continue;
      open.push_back(index);
      questions.push_back({positions[index], horizon, false});
    }
    if (open.empty()) break;
    if (horizon > kLargestNumber) throw LimitReached(Limit::size);
    const std::vector<EvenAnswer> found = outcomes_.answer(questions, budget);
    for (std::size_t at = 0; at < open.size(); ++at) {
      if (found[at].outcome == Outcome::P)
        throw std::logic_error("a move leads from one P-position to another");
      answers[open[at]] = found[at].known_winner.value_or(0);
    }
  }

  for (std::size_t index = 0; index < positions.size(); ++index) {
    const Position& position = positions[index];
    if (!position.is_finite()) continue;
    const std::vector<Number> moves = moves_up_to(position, position.frobenius().value());
    const auto winner = std::find_if(moves.begin(), moves.end(),
                                     [&](Number move) { return sieve().is_p(position.play(move), budget); });
    if (winner == moves.end()) throw std::logic_error("a move from a P-position has no answer");
    answers[index] = *winner;
  }
  return answers;
}

}  // namespace sylver
