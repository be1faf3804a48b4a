#pragma once

#include <cstdint>

namespace sylver {

/// The work of a sweep. It is the same on any number of threads and any instruction set.
struct SweepCounts {
  std::uint64_t nodes = 0;
  /// Those that buckets started with.
  std::uint64_t cubes = 0;
  std::uint64_t p_positions = 0;

  bool operator==(const SweepCounts&) const = default;
  SweepCounts& operator+=(const SweepCounts& more) {
    nodes += more.nodes;
    cubes += more.cubes;
    p_positions += more.p_positions;
    return *this;
  }
};

}  // namespace sylver
