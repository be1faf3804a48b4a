#pragma once

#include <climits>
#include <string>
#include <vector>

#include "budget/budget.hpp"
#include "semigroup/gaps.hpp"

namespace sylver {

/// The finite positions within the bounds that contain at least one root. No move leaves a region.
struct Region {
  /// A root may be infinite, or empty, where a bound is set.
  std::vector<Position> roots;
  int max_genus = INT_MAX;
  int max_frobenius = INT_MAX;
};

/// No position of the region has a larger Frobenius number.
Number largest_frobenius(const Region& region);

/// A Region in the terms that the sweeps are built from.
struct RegionGaps {
  /// Throws LimitReached if the roots are too large for bitsets, or for the memory.
  static RegionGaps of(const Region& region, MemoryAccount& memory);

  /// The name of its saved state, such as "sweep to genus 40{9,11}": the same for equal regions, in every
  /// release.
  std::string description() const;

  /// In the order of their generators, so that neighbours are alike.
  std::vector<Gaps> roots;
  /// The least positive number in all roots.
  int modulus = 0;
  int max_frobenius = 0;
  int max_genus = 0;
};

/// The roots that a description names.
std::vector<Position> roots_in(std::string_view description);

}  // namespace sylver
