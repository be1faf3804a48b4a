#pragma once

#include <vector>

#include "engine/sweep/sweep.hpp"

namespace sylver {

/// Costs count positions swept on the 16-lane kernel, of which one core does some ten million a second.
/// Nothing that costs more than this is attempted.
inline constexpr double kHopelessCost = 1e13;

/// An estimate, usually within a factor of three. It guides plans, and never a verdict.
struct RegionSize {
  /// The number of positions of each genus, as far as they were sampled.
  std::vector<double> by_genus;
  double positions = 0;
  /// Of the layered sweep. Work groups are cut by it, and saved states are named by their groups.
  double cost = 0;
  /// By which a trie divides the cost, where one holds the region.
  double speedup = 1;
  double memory_bytes = 0;

  /// The cost of the positions up to `genus`.
  double cost_up_to(int genus) const;
};

/// Takes some milliseconds, and gives the same on every machine.
RegionSize estimate_size(const Region& region);

}  // namespace sylver
