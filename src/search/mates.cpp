#include "search/mates.hpp"

#include <algorithm>

#include "engine/cost/sweep_cost.hpp"
#include "search/search.hpp"
#include "semigroup/apery_set.hpp"

namespace sylver {

Mates find_mates(const Position& position, FactBase& facts, const SearchContext& context) {
  constexpr double kMostPositions = 1e7;
  constexpr Number kLargestFiniteMove = 2'000;
  constexpr Number kLargestInfiniteMove = 39;
  if (position.generators().empty() ||
      position.reduced().frobenius().value_or(kLargestNumber) > kLargestFiniteMove)
    return {};
  const Number largest = position.frobenius().value_or(kLargestInfiniteMove);
  // Each move's position must be solved, and a large move changes little.
  if (estimate_size({{position}, INT_MAX, static_cast<int>(position.is_finite() ? INT_MAX : 4 * largest)})
          .positions > kMostPositions)
    return {};

  const std::vector<Number> moves = moves_up_to(position, largest);
  std::vector<Position> reached;
  reached.reserve(moves.size());
  for (const Number move : moves) reached.push_back(position.play(move));
  const SearchOptions options{
      .moves = Moves::all, .max_move = kLargestInfiniteMove, .time_limit = std::chrono::seconds(2)};
  const std::vector<Verdict> verdicts = Search(facts, options, context).solve(reached);

  Mates mates{{}, position.is_finite()};
  for (std::size_t index = 0; index < moves.size(); ++index) {
    mates.complete &= verdicts[index].moves_complete;
    // A larger reply leaves the move legal, and both orders reach the same position.
    for (const Number reply : verdicts[index].winning_moves) {
      if (reply > moves[index]) mates.pairs.emplace_back(moves[index], reply);
    }
  }
  return mates;
}

}  // namespace sylver
