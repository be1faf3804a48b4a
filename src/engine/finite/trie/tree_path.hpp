// A path down the tree of a region's semigroups, which finds the generators of each from its parent's.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <optional>

#include "engine/finite/region.hpp"

namespace sylver {

/// A region with few roots, a bit for each.
struct TrieRegion {
  static constexpr int kLargestFrobenius = 1023;

  /// None if a trie cannot hold the region.
  static std::optional<TrieRegion> of(const RegionGaps& region);

  using WideGaps = Bits<(kLargestFrobenius + 1) / kWordBits>;

  /// The gaps of the intersection of the roots.
  WideGaps hull;
  /// Element n has the roots of which n is a gap.
  std::vector<Word> roots_lacking;
  /// Of the intersection of the roots, as far as one can be the smaller part of a sum that matters.
  std::vector<std::uint16_t> common_generators;
  int max_genus = 0;
  int max_frobenius = 0;
  int max_multiplicity = 0;
  /// Whether the bound on the genus cuts a root off.
  bool is_cut_by_genus = false;
};

class TreePath {
 public:
  /// A position on the path.
  struct Place {
    int frobenius;
    int multiplicity;
    int genus;
    /// How many of the listed generators every descendant has.
    int kept;
    /// As in a node. Whether a child contains a root is left to has_child().
    Word removable;
    /// Those that it contains.
    Word roots;
  };

  explicit TreePath(const TrieRegion& region) : region_(&region) {
    std::copy(region.common_generators.begin(), region.common_generators.end(), generators_.begin());
  }

  /// The naturals, whose only child is {2,3}.
  Place naturals() const {
    return {0, 1, 0, static_cast<int>(region_->common_generators.size()), 1, ~Word{0}};
  }

  bool has_child(const Place& place, int offset) const {
    return (place.roots & region_->roots_lacking[place.frobenius + 1 + offset]) != 0;
  }

  /// Before the children of a place are entered, which has to be from the largest generator down.
  void list_generators(const Place& place) {
    assert(place.kept + std::popcount(place.removable) <= std::ssize(generators_));
    std::uint16_t* next = &generators_[place.kept];
    for (Word rest = place.removable; rest != 0; rest &= rest - 1)
      *next++ = static_cast<std::uint16_t>(place.frobenius + 1 + std::countr_zero(rest));
  }

  Place enter(const Place& parent, int offset) {
    assert((parent.removable >> offset & 1) != 0 && offset < parent.multiplicity &&
           "only a generator can become a gap");
    const int gap = parent.frobenius + 1 + offset;
    gaps_.set(gap);
    Place child{gap,
                parent.multiplicity,
                parent.genus + 1,
                parent.kept + std::popcount(parent.removable & ((Word{1} << offset) - 1)),
                parent.removable >> (offset + 1),
                parent.roots & region_->roots_lacking[gap]};
    if (child.genus == region_->max_genus) {
      child.removable = 0;
    } else if (gap == child.multiplicity) {
      ++child.multiplicity;
      for (int bit = 0; bit < child.multiplicity; ++bit)
        child.removable |= Word{can_be_gap(gap + 1 + bit)} << bit;
    } else if (can_be_gap(gap + child.multiplicity)) {
      // Only this number can have become a generator. It has not if it is a kept generator plus a member.
      bool is_generator = true;
      for (int index = 0; index < child.kept; ++index)
        is_generator &= gaps_.test(std::max(gap + child.multiplicity - generators_[index], 1));
      child.removable |= Word{is_generator} << (child.multiplicity - 1);
    }
    return child;
  }

  void leave(const Place& child) { gaps_.reset(child.frobenius); }

  /// The children from this offset on have small subtrees; the wider the margin, the smaller.
  /// Saved states rest on this rule: never change it.
  int offset_of_cut(const Place& place, int margin) const;

 private:
  bool can_be_gap(int number) const { return region_->roots_lacking[number] != 0; }

  const TrieRegion* region_;
  TrieRegion::WideGaps gaps_;
  /// The common ones, and then the others, ascending. There are fewer of each than the multiplicity.
  std::array<std::uint16_t, 96> generators_{};
};

inline int highest_bit(Word mask) { return kWordBits - 1 - std::countl_zero(mask); }

}  // namespace sylver
