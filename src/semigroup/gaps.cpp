#include "semigroup/gaps.hpp"

namespace sylver {

Gaps gaps_up_to(const Position& position, int largest) {
  Gaps gaps = ~Gaps::with_width(std::max(largest, 0) + 1);
  gaps = (gaps & ~gaps.above(largest)).above(0);
  for (const Number generator : position.generators()) {
    if (generator <= largest) gaps = play(gaps, static_cast<int>(generator), largest);
  }
  return gaps;
}

Position position_of(const Gaps& gaps) {
  // No minimal generator exceeds the Frobenius number plus the multiplicity.
  const int frobenius = std::max(gaps.highest(), 0);
  const int largest = frobenius + std::min((~gaps).above(0).lowest(), frobenius + 1);
  const Gaps wide = Gaps::copy_of(gaps, largest + 1);
  std::vector<Number> generators;
  generators_among(wide, ~(~wide).above(largest)).for_each([&](int number) { generators.push_back(number); });
  return Position(std::move(generators));
}

}  // namespace sylver
