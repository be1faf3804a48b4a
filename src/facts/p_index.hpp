// Finds the moves from a position to any of a set of P-positions, without trying them all.
//
// A move is a minimal generator of the position that it reaches. So S + x = Q needs x to be the one generator
// of Q that is no generator of S. The P-positions are filed by a sketch, their members below 128. A move
// below 128 changes the sketch of S in a way that a few shifts give, and any other move leaves it as it is.
#pragma once

#include <unordered_map>

#include "semigroup/gaps.hpp"

namespace sylver {

using Generators = std::vector<Number>;

class PIndex {
 public:
  void add(const Generators& position);
  bool empty() const { return by_sketch_.empty(); }
  /// Ascending.
  std::vector<Number> moves_from(const Position& position) const;

 private:
  /// By the hash of their sketch.
  std::unordered_multimap<std::uint64_t, Generators> by_sketch_;
  /// The numbers below 128 that are a generator of any.
  Bits<2> small_generators_;
};

}  // namespace sylver
