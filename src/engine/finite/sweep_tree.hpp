#pragma once

#include "engine/finite/promises.hpp"
#include "engine/finite/region.hpp"
#include "engine/finite/stream.hpp"

namespace sylver::finite {

/// What the threads of a sweep, and its readers, have in common.
struct SweepTree {
  /// Throws LimitReached.
  SweepTree(const RegionGaps& region, MemoryAccount& memory);

  Reservation reservation;
  /// The intersection of the roots. The tree is that of all positions which contain it, and those outside
  /// the region are stored as if they were N. No move leads to them.
  NodeGaps top;
  /// Empty if one of them is the top.
  std::vector<NodeGaps> roots;
  int max_genus;
  /// The most open numbers of a bucket.
  int bucket_bits;
  /// For how many numbers, open or not, an image rests at a time (node.hpp). At most the width of a window.
  int stretch = Window::kWidth;

  Stream stream;
  /// The first stands for the top.
  Promises promises;
};

}  // namespace sylver::finite
