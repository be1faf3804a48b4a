// The shapes of an even part E: the sets I of natural numbers with 0 in I and I + E within I.
//
// They form a tree, as semigroups do. The root is the naturals, and a child lacks one generator of its parent
// that lies above the parent's last gap. The tree doubles as an automaton that names a shape from its gaps:
//
//   step(Q, n) = the child of Q that lacks n, if there is one, and otherwise Q.
//
// If a move takes the parent of I to Q, it takes I to step(Q, n), where n is where the move puts the last gap
// of I: either the move fills n, which is then no generator of Q, or n is all that differs. So a table of
// moves costs one step an entry, with no hashing and no arithmetic on sets, at any multiplicity.
#pragma once

#include <algorithm>
#include <bit>
#include <vector>

#include "engine/budget.hpp"
#include "semigroup/gaps.hpp"

namespace sylver {

/// Shapes are numbered so that each comes after all that contain it. The naturals are 0, and E is the last.
using Shape = std::uint32_t;

/// An even part of multiplicity m has at least 2^(m-1) shapes, so no memory holds a larger one.
inline constexpr int kLargestEvenMultiplicity = 32;
inline constexpr int kLargestEvenFrobenius = 8'000;

class ShapeTree {
 public:
  static constexpr std::size_t kBytesPerShape = 10;

  ShapeTree() = default;
  /// Throws LimitReached beyond `most_shapes`.
  ShapeTree(const Gaps& even_part, std::size_t most_shapes);

  std::size_t size() const { return last_gaps_.size(); }
  /// 0 for the root.
  int last_gap(Shape shape) const { return last_gaps_[shape]; }

  /// `number` is above last_gap(shape).
  Shape step(Shape shape, int number) const {
    const Branching node = nodes_[shape];
    const std::uint64_t from_number =
        std::uint64_t{node.children} >> std::min(number - last_gaps_[shape] - 1, 32);
    const Shape child = node.first_child + std::popcount(from_number) - 1;
    return shape ^ ((shape ^ child) & -static_cast<Shape>(from_number & 1));
  }

  /// Element s is the parent of s; the root is its own.
  std::vector<Shape> parents() const;

 private:
  /// Bit i of `children` stands for the child that lacks last_gap + 1 + i. Children are numbered
  /// consecutively, from the highest bit down.
  struct Branching {
    std::uint32_t children = 0;
    Shape first_child = 0;
  };
  class Builder;

  std::vector<Branching> nodes_;
  std::vector<std::uint16_t> last_gaps_;
};

/// The shapes of one even part, with what the builders of its tables need. Masks hold 64 shapes to a word.
struct ShapeSpace {
  ShapeSpace(const Gaps& even_gaps, const ShapeTree& shape_tree)
      : gaps(even_gaps),
        tree(shape_tree),
        parents(tree.parents()),
        words((tree.size() + kWordBits - 1) / kWordBits),
        frobenius(std::max(gaps.highest(), 0)) {}

  /// Where a move takes each shape, in `target`, given where it takes the root and how far it shifts gaps.
  void trace(const ShapeTree& target, Shape image_of_root, int shift, std::vector<Shape>& images) const {
    images.resize(tree.size());
    images[0] = image_of_root;
    for (Shape shape = 1; shape < images.size(); ++shape) {
      images[shape] = target.step(images[parents[shape]], tree.last_gap(shape) + shift);
    }
  }

  const Gaps& gaps;
  const ShapeTree& tree;
  std::vector<Shape> parents;
  std::size_t words;
  /// Of the even part, but 0 for the naturals.
  int frobenius;
};

/// Transposes 64 words of 64 bits in place: between a word for each shape and a word for each row.
inline void transpose(Word* words) {
  using Pair = Word __attribute__((vector_size(16), aligned(8), may_alias));
  const auto swap_halves = [](auto& upper, auto& lower, int half, Word mask) {
    const auto difference = ((upper >> half) ^ lower) & mask;
    upper ^= difference << half;
    lower ^= difference;
  };
  Word mask = 0xffffffff;
#pragma GCC unroll 5
  for (int half = 32; half > 1; half /= 2, mask ^= mask << half) {
    for (int at = 0; at < kWordBits; at = (at + half + 2) & ~half) {
      Pair upper = *reinterpret_cast<Pair*>(words + at);
      Pair lower = *reinterpret_cast<Pair*>(words + at + half);
      swap_halves(upper, lower, half, mask);
      *reinterpret_cast<Pair*>(words + at) = upper;
      *reinterpret_cast<Pair*>(words + at + half) = lower;
    }
  }
  for (int at = 0; at < kWordBits; at += 2) swap_halves(words[at], words[at + 1], 1, mask);
}

}  // namespace sylver
