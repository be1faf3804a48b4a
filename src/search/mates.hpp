#pragma once

#include <utility>
#include <vector>

#include "base/budget/budget.hpp"
#include "facts/fact_base.hpp"

namespace sylver {

/// Pairs of moves each of which is a winning reply to the other.
struct Mates {
  std::vector<std::pair<Number, Number>> pairs;
  /// Whether there are no others.
  bool complete = false;
};

/// Those that a second or so of search finds. In an infinite position, only small moves are tried.
Mates find_mates(const Position& position, FactBase& facts, const SearchContext& context);

}  // namespace sylver
