#include "engine/sieve/cells.hpp"

#include <algorithm>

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

std::vector<Number> near_moves(const Position& position, Number reach) {
  const Number least_odd = least_odd_member(position);
  if (least_odd + reach > kLargestNumber) throw LimitReached(Limit::size);
  const AperySet members(position);
  std::vector<Number> moves;
  for (Number even = 2; even <= reach; even += 2) moves.push_back(even);
  for (Number odd = std::max<Number>(least_odd - reach, 3); odd <= least_odd + reach; odd += 2)
    moves.push_back(odd);
  std::erase_if(moves, [&](Number move) { return members.contains(move); });
  std::ranges::sort(moves);
  return moves;
}

}  // namespace sylver
