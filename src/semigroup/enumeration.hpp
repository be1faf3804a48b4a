// Lists numerical semigroups by walking their tree, in which a child lacks one generator above its parent's
// Frobenius number. Walks visit semigroups in the lexicographic order of their lists of gaps.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "semigroup/gaps.hpp"

namespace sylver {

/// The semigroups that contain `root`, with genus and Frobenius number within the bounds.
struct TreeBounds {
  Position root;
  int max_genus = 0;
  int max_frobenius = 0;
};

enum class Invariant : std::uint8_t { genus, frobenius };

/// Visits the semigroups within `bounds` whose invariant has the given value.
void for_each_semigroup(TreeBounds bounds, Invariant invariant, int value,
                        const std::function<void(const Gaps&)>& visit);

/// Visits every numerical semigroup that contains a finite position.
void for_each_oversemigroup(const Position& position, const std::function<void(const Gaps&)>& visit);

struct SemigroupCount {
  std::int64_t positions = 0;
  std::int64_t quiet_ends = 0;
  /// Those above a given genus.
  std::int64_t deep = 0;
};

/// Element v counts the semigroups whose invariant is v. Runs in parallel, and calls
/// `poll` now and then, which may throw.
std::vector<SemigroupCount> count_semigroups(const TreeBounds& bounds, Invariant invariant,
                                             int deep_above_genus, const std::function<void()>& poll);

/// Visits the quiet end positions with this Frobenius number, which is odd if there are any.
void for_each_quiet_end(int frobenius, const std::function<void(const Gaps&)>& visit);

}  // namespace sylver
