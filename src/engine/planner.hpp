// Cuts positions into work groups, each served by one sweep or one sieve. A group is the unit of time
// limits, checkpoints and shards. The plan depends on the positions and on what is asked, never on the
// machine or the limits.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sylver/solve.hpp"

namespace sylver {

/// The codes are stored in plans, and never change.
enum class Method : std::uint8_t {
  no_search = 0,
  reference = 1,
  sweep = 2,
  sieve = 3,
  too_large = 4,
  infinite = 5
};

/// Indices into a list of positions.
using Rows = std::vector<std::uint32_t>;

struct WorkGroup {
  Method method = Method::no_search;
  Rows rows;
  /// Estimates, as in RegionSize.
  double cost = 0;
  double memory_bytes = 0;
  double speedup = 1;
};

/// The groups, cheapest first. Each row is in one of them.
std::vector<WorkGroup> plan_groups(std::span<const Position> positions, const SearchOptions& options);

/// The same for some of the positions.
std::vector<WorkGroup> plan_rows(std::span<const Position> positions, const Rows& rows,
                                 const SearchOptions& options);

/// Cuts a group toward parts of `largest_cost`, as far as that shortens the longest and adds little work.
std::vector<WorkGroup> cut_group(std::span<const Position> positions, const WorkGroup& group,
                                 const SearchOptions& options, double largest_cost);

/// Groups for finite rows that can share a sweep. Rows share one that costs over `largest_cost` only where
/// the hardest of them would cost nearly as much alone.
std::vector<WorkGroup> plan_sweeps(std::span<const Position> positions, Rows rows, double largest_cost);

std::vector<Position> select(std::span<const Position> positions, std::span<const std::uint32_t> rows);

}  // namespace sylver
