// The trie sweep: the same results as the layered sweep, several times as fast, for a region with a
// multiplicity up to 48. descent.hpp has the method.
#pragma once

#include "engine/finite/sweep.hpp"
#include "engine/finite/trie/trie_node.hpp"

namespace sylver {

/// Before a region's description, this names the saved state of its trie.
inline constexpr const char* kTrieState = "trie ";

struct TrieMethod {
  bool portable = false;
  /// About how many positions the region has, if known. It sizes the tasks of a census, and measures
  /// progress.
  double expected_positions = 0;
  /// Beyond these, running it meets Limit::size.
  NodeIndex most_nodes = kMostTrieNodes;
};

/// Null if a trie cannot hold the region.
std::unique_ptr<Sweep> make_trie_sweep(const Region& region, MemoryAccount& memory,
                                       const TrieMethod& method = {});

}  // namespace sylver
