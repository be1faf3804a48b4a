#include "engine/reference/reference_solver.hpp"

#include <set>

namespace sylver {

Gaps ReferenceSolver::checked_gaps(const Position& position) {
  if (position.genus().value_or(kLargestNumber) > kLargestGenus) throw LimitReached(Limit::size);
  return gaps_of(position);
}

void ReferenceSolver::remember(const Gaps& gaps) {
  constexpr std::size_t kBytesPerEntry = 112;
  budget_.check();
  reservation_.add(kBytesPerEntry + gaps.words().size_bytes());
}

std::vector<Number> ReferenceSolver::winning_moves(const Position& position) {
  const Gaps gaps = checked_gaps(position);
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
  remember(gaps);
  bool has_winner = false;
  for (int move = 2; move <= gaps.highest() && !has_winner; ++move) has_winner = wins(gaps, move);
  return memo_[gaps] = !has_winner;
}

Number ReferenceSolver::nim_value(const Position& position) { return nim_value(checked_gaps(position)); }

int ReferenceSolver::nim_value(const Gaps& gaps) {
  if (const auto known = nim_values_.find(gaps); known != nim_values_.end()) return known->second;
  remember(gaps);
  std::set<int> options;
  for (int move = 2; move <= gaps.highest(); ++move) {
    if (gaps.test(move)) options.insert(nim_value(play(gaps, move, gaps.highest())));
  }
  int value = 0;
  while (options.contains(value)) ++value;
  return nim_values_[gaps] = value;
}

}  // namespace sylver
