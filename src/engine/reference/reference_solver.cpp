#include "engine/reference/reference_solver.hpp"

namespace sylver {

std::vector<Number> ReferenceSolver::winning_moves(const Position& position) {
  if (position.genus().value_or(kLargestNumber) > kLargestGenus) throw LimitReached(Limit::size);
  const Gaps gaps = gaps_of(position);
  std::vector<Number> moves;
  for (int move = 2; move <= gaps.highest(); ++move) {
    if (wins(gaps, move)) moves.push_back(move);
  }
  return moves;
}

bool ReferenceSolver::wins(const Gaps& gaps, int move) {
  return gaps.test(move) && is_p(play(gaps, move, gaps.highest()));
}

bool ReferenceSolver::is_p(const Gaps& gaps) {
  if (const auto known = memo_.find(gaps); known != memo_.end()) return known->second;
  budget_.check();
  bool has_winner = false;
  for (int move = 2; move <= gaps.highest() && !has_winner; ++move) has_winner = wins(gaps, move);
  constexpr std::size_t kBytesPerEntry = 112;
  reservation_.add(kBytesPerEntry + gaps.words().size_bytes());
  return memo_[gaps] = !has_winner;
}

}  // namespace sylver
