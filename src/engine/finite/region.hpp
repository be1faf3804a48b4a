#pragma once

#include <climits>
#include <string>
#include <vector>

#include "base/budget/budget.hpp"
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

/// How the name of a sweep's saved state starts. The number is the version of its layout.
inline constexpr const char* kSweepState = "sweep 3 to genus ";

/// A Region in the terms that the engines are built from.
struct RegionGaps {
  /// Throws LimitReached if the roots are too large for bitsets, or for the memory.
  static RegionGaps of(const Region& region, MemoryAccount& memory);

  /// The name of its saved state, such as "sweep 3 to genus 40{9,11}": the same for equal regions.
  std::string description() const;

  /// In the order of their generators, so that neighbours are alike.
  std::vector<Gaps> roots;
  /// The intersection of the roots, with 1 as a gap, and its least positive member.
  Gaps hull;
  int modulus = 0;
  int max_frobenius = 0;
  int max_genus = 0;
};

/// The roots that a description names.
std::vector<Position> roots_in(std::string_view description);

}  // namespace sylver
