// The even parts of some planes, and how they are dealt to the lanes of vectors.
#pragma once

#include <memory>
#include <optional>

#include "engine/planes/root_shapes.hpp"
#include "engine/planes/slots.hpp"

namespace sylver::plane {

/// Parts are numbered by ascending genus, so each comes after its children.
using PartIndex = std::uint32_t;
inline constexpr PartIndex kNoPart = UINT32_MAX;

/// All numerical semigroups that contain one of some given ones.
class Parts {
 public:
  struct Part {
    LeastMembers members;
    int genus;
    /// 0 for the naturals.
    int frobenius;
    /// Bit j says that the largest gap in class j is a pseudo-Frobenius number.
    std::uint32_t pseudo_frobenius;
  };

  /// All of `tops` contain `modulus`. Throws LimitReached.
  Parts(std::span<const Gaps> tops, int modulus, const Budget& budget);

  std::size_t size() const { return parts_.size(); }
  const Part& operator[](PartIndex part) const { return parts_[part]; }
  Gaps gaps(PartIndex part) const;
  /// What the largest gap in a class leads to; kNoPart if the class has none.
  PartIndex child(PartIndex part, int residue) const {
    return children_[std::size_t{part} * modulus_ + residue];
  }
  PartIndex find(const LeastMembers& members) const;

 private:
  int genus_of(const LeastMembers& members) const;
  Part described(const LeastMembers& members) const;
  LeastMembers after_largest_gap(LeastMembers members, int residue) const;

  int modulus_;
  Reservation reservation_;
  std::vector<Part> parts_;
  std::vector<PartIndex> children_;
};

/// A cache line, on every processor, so that a checkpoint of one serves all others.
inline constexpr std::size_t kMostBatchWords = 8;

/// Parts of one genus, which do not depend on one another, as the lanes of a vector of 1, 2, 4 or 8 words.
struct Batch {
  std::size_t words;
  std::vector<PartIndex> parts;
  /// For each number up to the root's Frobenius number, the lanes whose parts have it. None has 0.
  AlignedWords members;
};

/// The batches of one genus. A level never changes, but is replaced once enough of its parts have left.
struct Level {
  Level(const std::vector<PartIndex>& lanes, std::size_t widest, const Parts& parts,
        const RootShapes& shapes);

  /// The widths of the batches for so many lanes, and the time that a shape takes in those, in some unit.
  static std::vector<std::size_t> widths(std::size_t lanes, std::size_t widest);
  static std::size_t effort(std::size_t lanes, std::size_t widest);

  /// No batch has more words.
  std::size_t widest;
  /// Only the last batch has empty lanes, so lane i of the level is bit i of its batches' words together.
  std::vector<PartIndex> lanes;
  std::vector<Batch> batches;
  std::size_t words = 0;
};

/// By genus.
using Layout = std::vector<std::shared_ptr<const Level>>;

/// The widest batch with which so many threads are quickest. Wide batches are the least work, but only one
/// thread at a time can be at each.
std::size_t best_batch_words(std::span<const std::vector<PartIndex>> lanes_by_genus, std::size_t threads);

}  // namespace sylver::plane
