// The shapes of the root T of some planes. Every shape of every even part that contains T is among them.
//
// With m the multiplicity of T, a shape is written as its least member in each class mod m. For T = {3,4}
// these are, in lexicographic order, which puts each shape after all that contain it:
//
//   (0,1,2)  (0,1,5)  (0,4,2)  (0,4,5)  (0,4,8)
#pragma once

#include <array>

#include "base/budget/budget.hpp"
#include "semigroup/gaps.hpp"

namespace sylver {

/// An even part of multiplicity m has at least 2^(m-1) shapes, so no memory holds a larger one.
inline constexpr int kLargestEvenMultiplicity = 32;
inline constexpr int kLargestEvenFrobenius = 8'000;

/// The least odd member of a cell in row r is 2r + 1.
using Row = std::int64_t;

/// Of a shape or an even part, by residue class. Only the first m are used, and the others are 0.
using LeastMembers = std::array<std::int16_t, kLargestEvenMultiplicity>;

/// Of a set that is closed under adding `modulus`.
LeastMembers least_members_of(const Gaps& gaps, int modulus);

/// The place of a shape in the lexicographic order. The naturals are 0, and the root is the last.
using ShapeIndex = std::uint32_t;

class RootShapes {
 public:
  /// The root is not the naturals. Throws LimitReached.
  RootShapes(const Gaps& root, const Budget& budget);

  int multiplicity() const { return multiplicity_; }
  int frobenius() const { return frobenius_; }
  const LeastMembers& root() const { return root_; }
  std::size_t size() const { return members_.size() / multiplicity_; }

  std::span<const std::int16_t> operator[](std::size_t shape) const {
    return {&members_[shape * multiplicity_], static_cast<std::size_t>(multiplicity_)};
  }
  bool has_member(std::size_t shape, int number) const {
    return number >= (*this)[shape][number % multiplicity_];
  }
  /// Whether it is a shape of this even part too.
  bool is_closed_under(std::size_t shape, const LeastMembers& even_part) const;
  ShapeIndex index_of(const LeastMembers& shape) const;

 private:
  /// Once the first classes are chosen, the next has a range of choices. Each leads to one range of the class
  /// after it, or at last to a shape, and these are numbered consecutively from `first`.
  struct Range {
    ShapeIndex first;
    std::int16_t least_quotient;
  };
  void list(LeastMembers& shape, int residue, const Budget& budget);

  int multiplicity_;
  int frobenius_;
  LeastMembers root_;
  Reservation reservation_;
  std::vector<std::int16_t> members_;
  /// By residue.
  std::vector<std::vector<Range>> ranges_;
};

}  // namespace sylver
