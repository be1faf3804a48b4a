// A path down the tree of a region's semigroups, which finds the generators of each from its parent's.
#pragma once

#include <cassert>
#include <optional>

#include <boost/container/small_vector.hpp>

#include "engine/finite/region.hpp"

namespace sylver {

/// A region in the terms of the trie. Its roots have a bit each, 64 to a word.
struct TrieRegion {
  /// None if the multiplicity is too large for a trie.
  static std::optional<TrieRegion> of(const RegionGaps& region);
  static bool can_hold(const RegionGaps& region);

  /// The gaps of the intersection of the roots.
  Gaps hull;
  std::size_t root_words = 1;
  /// The `root_words` words from n * root_words on have the roots of which n is a gap.
  std::vector<Word> roots_lacking;
  /// Element n says whether n is in the hull. It goes two multiplicities beyond.
  std::vector<std::uint8_t> can_be_gap;
  /// Of the intersection of the roots, as far as one can be the smaller part of a sum that matters.
  std::vector<int> common_generators;
  int max_genus = 0;
  int max_frobenius = 0;
  int max_multiplicity = 0;
  /// Whether the bound on the genus cuts a root off.
  bool is_cut_by_genus = false;
};

// NOLINTNEXTLINE(bugprone-exception-escape): a small_vector moves without allocating.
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
    /// Those that it contains. Of more than 64 roots: where its RootWords begin, and in the upper half where
    /// they end.
    Word roots;
  };

  explicit TreePath(const TrieRegion& region);
  /// A copy that can go on below `place`, and has no more than that needs. It may change `place`.
  TreePath copy_for(Place& place) const;
  std::size_t bytes() const {
    return sizeof(TreePath) + gaps_.size() * sizeof(Word) + root_words_.size() * sizeof(RootWord);
  }

  /// The naturals, whose only child is {2,3}.
  Place naturals() const {
    return {0, 1,
            0, static_cast<int>(region_->common_generators.size()),
            1, has_many_roots_ ? Word{region_->root_words} << 32 : ~Word{0}};
  }

  bool has_child(const Place& place, int offset) const {
    const int gap = place.frobenius + 1 + offset;
    if (has_many_roots_) [[unlikely]]
      return any_of_many_lacks(place.roots, gap);
    return (place.roots & region_->roots_lacking[gap]) != 0;
  }

  /// Before the children of a place are entered, which has to be from the largest generator down.
  void list_generators(const Place& place) {
    assert(place.kept + std::popcount(place.removable) <= std::ssize(generators_));
    int* next = &generators_[place.kept];
    for (Word rest = place.removable; rest != 0; rest &= rest - 1)
      *next++ = place.frobenius + 1 + std::countr_zero(rest);
  }

  Place enter(const Place& parent, int offset) {
    assert((parent.removable >> offset & 1) != 0 && offset < parent.multiplicity &&
           "only a generator can become a gap");
    const int gap = parent.frobenius + 1 + offset;
    Word* const gaps = gaps_.data();
    gaps[static_cast<unsigned>(gap) / kWordBits] |= Word{1} << static_cast<unsigned>(gap) % kWordBits;
    Place child{gap,
                parent.multiplicity,
                parent.genus + 1,
                parent.kept + std::popcount(parent.removable & ((Word{1} << offset) - 1)),
                parent.removable >> (offset + 1),
                has_many_roots_ ? those_of_many_lacking(parent.roots, gap)
                                : parent.roots & region_->roots_lacking[gap]};
    if (child.genus == region_->max_genus) {
      child.removable = 0;
    } else if (gap == child.multiplicity) {
      ++child.multiplicity;
      for (int bit = 0; bit < child.multiplicity; ++bit)
        child.removable |= Word{region_->can_be_gap[gap + 1 + bit]} << bit;
    } else if (region_->can_be_gap[gap + child.multiplicity] != 0) {
      // Only this number can have become a generator. It has not if it is a kept generator plus a member.
      Word is_generator = 1;
      for (int index = 0; index < child.kept; ++index) {
        const auto rest = static_cast<unsigned>(std::max(gap + child.multiplicity - generators_[index], 1));
        is_generator &= gaps[rest / kWordBits] >> rest % kWordBits;
      }
      child.removable |= is_generator << (child.multiplicity - 1);
    }
    return child;
  }

  void leave(const Place& child) {
    gaps_[static_cast<unsigned>(child.frobenius) / kWordBits] &=
        ~(Word{1} << static_cast<unsigned>(child.frobenius) % kWordBits);
  }

  /// The children from this offset on have small subtrees; the wider the margin, the smaller.
  /// Saved states rest on this rule: never change it.
  int offset_of_cut(const Place& place, int margin) const;

 private:
  /// Some of the roots that a position contains. Alike roots are neighbours, so a few steps down only one or
  /// two words are left.
  struct RootWord {
    std::size_t index;
    Word roots;
  };
  bool any_of_many_lacks(Word range, int gap) const;
  Word those_of_many_lacking(Word range, int gap);
  template <class Set>
  int offset_of_cut_by_gaps(const Place& place, int margin) const;

  const TrieRegion* region_;
  bool has_many_roots_;
  /// Paths are copied by the million, so short ones need no allocation.
  boost::container::small_vector<Word, 8> gaps_;
  /// The common ones, and then the others, ascending. There are fewer of each than the multiplicity.
  boost::container::small_vector<int, 32> generators_;
  /// Those of each place on the path, one after another.
  std::vector<RootWord> root_words_;
};

inline int highest_bit(Word mask) { return kWordBits - 1 - std::countl_zero(mask); }

}  // namespace sylver
