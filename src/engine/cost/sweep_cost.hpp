#pragma once

#include <vector>

#include "engine/cost/rates.hpp"
#include "engine/finite/region.hpp"
#include "engine/finite/sweep_counts.hpp"

namespace sylver {

/// From a sample of the region's tree.
struct RegionSize {
  /// The number of positions of each genus, as far as they were sampled.
  std::vector<double> by_genus{};
  double positions = 0;
  Cost sweep = kHopeless;

  /// The share of the positions that have at most this genus.
  double share_up_to(int genus) const;
  Cost at(const Cost& rate) const { return {positions * rate.core_seconds, positions * rate.memory_bytes}; }
};

/// Takes some milliseconds, and gives the same on every machine.
RegionSize estimate_size(const Region& region);

/// What a sweep with these counts takes.
double seconds_of(const SweepCounts& counts);

/// A sweep of this finite position takes at least so long. It is known at once, and often far too low.
double least_sweep_seconds(const Position& position);

}  // namespace sylver
