// The trie sweep: the same results as the layered sweep, several times as fast, for a region with few roots,
// a multiplicity up to 48 and a Frobenius number up to 1023. descent.hpp has the method.
#pragma once

#include "engine/sweep/sweep.hpp"
#include "engine/trie/trie_node.hpp"

namespace sylver {

/// Before a region's description, this names the saved state of its trie.
inline constexpr const char* kTrieState = "trie ";

/// Null if a trie cannot hold the region. Beyond `most_nodes`, running it meets Limit::size.
std::unique_ptr<Sweep> make_trie_sweep(const Region& region, MemoryAccount& memory, bool portable,
                                       NodeIndex most_nodes = kMostTrieNodes);

/// Only the layered sweep finishes one genus before it spends anything on the next.
enum class SweepOrder : std::uint8_t { any, by_genus };

/// Sweeps a region by the fastest method, or by the one whose state is saved. `sweep` is set before it runs,
/// so that what it has decided can be asked after LimitReached.
void sweep_region(const Region& region, const Budget& budget, bool portable, std::unique_ptr<Sweep>& sweep,
                  SweepOrder order = SweepOrder::any, NodeIndex most_nodes = kMostTrieNodes);

}  // namespace sylver
