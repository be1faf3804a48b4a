// What is known of a position after a search, and what stands in the way of knowing more.
#pragma once

#include "sylver/solve.hpp"

namespace sylver {

/// An estimate.
struct Cost {
  double core_seconds = 0;
  double memory_bytes = 0;
};

struct RefutedMove {
  Number move;
  /// Absent where a theorem or a sweep refutes the move, and no short search names an answer.
  std::optional<Number> answer{};
};

struct OpenMove {
  Number move;
  Position position;
  /// Whether that position could be proved P, so that the move could be shown to win.
  bool can_win;
  bool is_short;
  /// Of the next step on it: its sweep, its sieve, or else that of its cheapest open move.
  Cost cost;
  /// That move, for the last kind.
  std::optional<Number> next_move{};
  /// False where every reply that is left reaches a position that could not be proved P.
  bool can_be_refuted = true;
};

struct Explanation {
  Verdict verdict;
  bool p_is_provable = false;
  /// Every legal move up to this one is listed, or wins, unless the search ended before it was needed.
  Number listed_to = 1;
  /// Whether it is proved that no later move wins.
  bool is_bounded = false;
  std::vector<RefutedMove> refuted{};
  /// The best first: those that could win, by their cost over their chance.
  std::vector<OpenMove> open{};
  /// Of deciding all moves at once, for an open position that is finite, or short with gcd 2. Absent for any
  /// other, and where it is more than the search would attempt.
  std::optional<Cost> whole{};
  /// Where only strategy stealing shows the position to be N: this move wins, or one that eliminates it does.
  std::optional<Number> stealing_move{};
};

}  // namespace sylver
