// What the two methods of the sieve take. The sieve chooses between them by this, and the estimates of the
// search rest on it. The rates are fixed, so the choice is the same on every machine. They are for one core
// of an AMD Zen 5 with single parts, and those of planes are in the proportion to them that was measured on a
// Zen 3.
#pragma once

#include "engine/sieve/even_part.hpp"
#include "sylver/explanation.hpp"

namespace sylver {

/// The same on any number of threads and any instruction set, as long as no cells are forgotten.
struct SieveCounts {
  /// The shapes of a part count once for each making of its tables of moves, and once for each block of rows.
  std::uint64_t shapes_tabled = 0;
  std::uint64_t shape_blocks = 0;
  /// In each row of planes, the root's shapes count once for each living part, and once for each genus of
  /// those.
  std::uint64_t plane_cells = 0;
  std::uint64_t plane_steps = 0;

  double core_seconds() const;
  bool operator==(const SieveCounts&) const = default;
};

/// Of sieving one part alone for its first few hundred rows, and keeping its cells packed.
Cost cost_of_part(double shapes, int frobenius);

/// With fewer, most lanes would be empty.
inline constexpr std::size_t kFewestPartsForPlanes = 500;

struct PlanesSize {
  static PlanesSize of(const Gaps& root, double parts);

  /// Of the root.
  double shapes;
  int multiplicity;
  int frobenius;
  int genus;
  double parts;
};

/// For work that is counted as in SieveCounts.
double seconds_of_planes(int multiplicity, double cells, double steps);
/// Of planes, up to `rows` or for their first few hundred. The memory is that without a disk.
Cost cost_of_planes(const PlanesSize& size, Row rows = kNoRow);
/// What planes read and write in so many core-seconds of work, if they keep nothing in memory.
double disk_traffic_of_planes(double core_seconds);

}  // namespace sylver
