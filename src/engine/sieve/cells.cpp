// Finite positions as cells of the sieve.
#include <algorithm>
#include <stdexcept>

#include "engine/sieve/sieve.hpp"
#include "semigroup/apery_set.hpp"

namespace sylver {

Number least_odd_member(const Position& position) {
  return *std::find_if(position.generators().begin(), position.generators().end(),
                       [](Number number) { return number % 2 == 1; });
}

// An even member is a sum of even generators and of pairs of odd ones.
Position even_part_of(const Position& position) {
  std::vector<Number> halves;
  for (const Number first : position.generators()) {
    if (first % 2 == 0) halves.push_back(first / 2);
    for (const Number second : position.generators()) {
      if (first % 2 == 1 && second % 2 == 1 && first <= second) halves.push_back((first + second) / 2);
    }
  }
  return Position(std::move(halves));
}

bool Sieve::is_p(const Position& position, const Budget& budget) {
  EvenPart& even = part(even_part_of(position), budget);
  const Number least_odd = least_odd_member(position);
  const Row row = least_odd / 2;
  const AperySet members(position);
  while (true) {
    if (step({{&even, row + 1, row}}, budget)) continue;
    if (row >= even.end_of_life()) return false;
    try {
      const PartCache::Pin pin(cache_, even);
      Shape shape = 0;
      even.gaps.for_each([&](int gap) {
        if (!members.contains(least_odd + 2 * Number{gap})) shape = even.cells->shapes.step(shape, gap);
      });
      Block scratch;
      return (even.block(row / kBlockRows, scratch)[shape] >> row % kBlockRows & 1) != 0;
    } catch (const CellsLost&) {
      budget.check();
    }
  }
}

Number Sieve::least_winning_move(const Position& position, const Budget& budget) {
  for (const Number move : moves_up_to(position, position.frobenius().value())) {
    if (is_p(position.play(move), budget)) return move;
  }
  throw std::logic_error("an N-position has no winning move");
}

std::vector<Number> Sieve::winning_moves(const Position& position, const Budget& budget) {
  if (is_p(position, budget)) return {};
  const EvenPart& even = part(even_part_of(position), budget);
  const Number least_odd = least_odd_member(position);
  assert(even.searched >= std::min(least_odd / 2, even.proved_from()));
  const Number reach = 2 * Number{even.frobenius};
  if (least_odd + reach > kLargestNumber) throw LimitReached(Limit::size);

  // A far lower odd move eliminates every odd member, so it wins here if it wins in the even position.
  std::vector<Number> moves;
  for (const Row row : even.winners) {
    if (2 * row + 1 < least_odd - reach) moves.push_back(2 * row + 1);
  }
  const AperySet members(position);
  const auto try_move = [&](Number move) {
    if (move > 1 && !members.contains(move) && is_p(position.play(move), budget)) moves.push_back(move);
  };
  for (Number odd = std::max<Number>(least_odd - reach, 1); odd <= least_odd + reach; odd += 2) try_move(odd);
  for (const EvenPart::Child& child : even.children) try_move(2 * Number{child.gap});
  std::sort(moves.begin(), moves.end());
  return moves;
}

}  // namespace sylver
