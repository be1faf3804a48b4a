// Answers the moves of even P-positions from one sieve. To prove such a position P is to sieve nearly all
// that can follow it, so the answers then cost little, where a search for each would cost many times as much.
#pragma once

#include "engine/sieve/even_outcomes.hpp"

namespace sylver {

class SieveRefuter {
 public:
  SieveRefuter(const SearchOptions& options, const Budget& budget)
      : outcomes_(budget, options.portable, options.theorems) {}

  /// A small winning move for each of some N-positions with gcd 1 or 2. Throws LimitReached.
  std::vector<Number> answers_to(const std::vector<Position>& positions, const Budget& budget);

  Sieve& sieve() { return outcomes_.sieve(); }

 private:
  EvenOutcomes outcomes_;
};

}  // namespace sylver
