// Plain minimax, straight from the rules: slow, and short enough to trust on sight. It checks the others.
#pragma once

#include <map>
#include <vector>

#include "base/budget/budget.hpp"
#include "semigroup/gaps.hpp"

namespace sylver {

class ReferenceSolver {
 public:
  /// The recursion is as deep as the genus, and threads have small stacks.
  static constexpr Number kLargestGenus = 5'000;

  explicit ReferenceSolver(const Budget& budget) : budget_(budget), reservation_(budget.memory()) {}

  /// All winning moves of a finite position, ascending. Throws LimitReached.
  std::vector<Number> winning_moves(const Position& position);

  /// The least value that no option has.
  Number nim_value(const Position& position);

 private:
  static Gaps checked_gaps(const Position& position);
  void remember(const Gaps& gaps);
  int nim_value(const Gaps& gaps);
  bool wins(const Gaps& gaps, int move);
  bool is_p(const Gaps& gaps);

  const Budget& budget_;
  Reservation reservation_;
  std::map<Gaps, bool> memo_;
  std::map<Gaps, int> nim_values_;
};

}  // namespace sylver
