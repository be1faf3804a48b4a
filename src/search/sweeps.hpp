// Chooses between the trie and the layers.
#pragma once

#include "cost/sweep_cost.hpp"
#include "engine/finite/trie/trie_sweep.hpp"
#include "facts/fact.hpp"

namespace sylver {

struct SweepChoice {
  bool portable = false;
  /// Only the layered sweep finishes one genus before it spends anything on the next.
  bool by_genus = false;
  NodeIndex most_trie_nodes = kMostTrieNodes;
};

/// Sweeps a region by the fastest method, or by the one whose state is saved. `sweep` is set before it runs,
/// so that what it has decided can be asked after LimitReached.
void sweep_region(const Region& region, const RegionSize& size, const Budget& budget,
                  const SweepChoice& choice, std::unique_ptr<Sweep>& sweep);

/// What a sweep, finished or not, says of a position of its region. Throws LimitReached.
Fact fact_from(const Sweep& sweep, const Gaps& position, const Budget& budget);

/// The roots of each unfinished sweep that has a saved state.
std::vector<std::vector<Position>> saved_sweeps(const Checkpoints& checkpoints);

}  // namespace sylver
