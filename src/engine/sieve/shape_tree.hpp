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
#include <cassert>
#include <cstring>
#include <vector>

#include "engine/planes/root_shapes.hpp"

namespace sylver {

/// Shapes are numbered so that each comes after all that contain it. The naturals are 0, and E is the last.
using Shape = std::uint32_t;

/// The nodes of a tree of shapes, a word each:
///
///   | is far 1 | distance to the first child | last gap | children |
///
/// Bit i of `children` stands for the child that lacks last gap + 1 + i. Children are numbered consecutively,
/// from the highest bit down. Where the distance does not fit, its field is an index into a list.
template <class Node, int ChildBits, int GapBits>
class ShapeAutomaton {
 public:
  static constexpr int kLargestMultiplicity = ChildBits;
  static constexpr int kLargestGap = (1 << GapBits) - 1;

  std::size_t size() const { return nodes_.size(); }
  std::size_t bytes() const { return nodes_.size() * sizeof(Node) + far_.size() * sizeof(Shape); }
  void reserve(std::size_t shapes) { nodes_.reserve(shapes); }

  /// Returns false if there are too many far nodes.
  bool append(std::uint32_t children, int last_gap, Shape first_child) {
    Node link = children == 0 ? 0 : first_child - nodes_.size();
    if (link >= kFar) {
      link = kFar + far_.size();
      far_.push_back(first_child);
    }
    nodes_.push_back((link << GapBits | last_gap) << ChildBits | children);
    return far_.size() <= kFar;
  }

  std::uint32_t children(Shape shape) const { return nodes_[shape] & ((Word{1} << ChildBits) - 1); }
  /// 0 for the root.
  int last_gap(Shape shape) const { return nodes_[shape] >> ChildBits & kLargestGap; }
  Shape first_child(Shape shape) const {
    return link(shape) < kFar ? shape + link(shape) : far_[link(shape) - kFar];
  }

  /// `number` is above last_gap(shape).
  Shape step(Shape shape, int number) const {
    assert(number > last_gap(shape));
    const Word from_number = Word{children(shape)} >> std::min(number - last_gap(shape) - 1, 32);
    const Shape moves = -static_cast<Shape>(from_number & 1);
    if ((link(shape) & moves) >= kFar) [[unlikely]]
      return first_child(shape) + std::popcount(from_number) - 1;
    return shape + ((link(shape) + std::popcount(from_number) - 1) & moves);
  }

 private:
  static constexpr Shape kFar = Shape{1} << (8 * sizeof(Node) - ChildBits - GapBits - 1);
  Shape link(Shape shape) const { return static_cast<Shape>(nodes_[shape] >> (ChildBits + GapBits)); }

  std::vector<Node> nodes_;
  std::vector<Shape> far_;
};

class ShapeTree {
 public:
  /// While it is built.
  static constexpr std::size_t kBytesPerShape = 18;

  ShapeTree() = default;
  /// Throws LimitReached beyond `most_shapes`.
  ShapeTree(const Gaps& even_part, std::size_t most_shapes);

  /// Calls `use` with the automaton. Hot loops belong inside.
  template <class Use>
  auto with_automaton(Use&& use) const {
    return small_.size() > 0 ? use(small_) : use(general_);
  }

  std::size_t size() const { return small_.size() + general_.size(); }
  std::size_t bytes() const { return small_.bytes() + general_.bytes(); }
  int last_gap(Shape shape) const {
    return with_automaton([&](const auto& automaton) { return automaton.last_gap(shape); });
  }
  Shape step(Shape shape, int number) const {
    return with_automaton([&](const auto& automaton) { return automaton.step(shape, number); });
  }
  /// Element s is the parent of s; the root is its own.
  std::vector<Shape> parents() const;

 private:
  class Builder;

  // One is empty. The first serves the opening 16, where the trees are half of the memory.
  ShapeAutomaton<std::uint32_t, 8, 8> small_;
  ShapeAutomaton<std::uint64_t, kLargestEvenMultiplicity, 13> general_;
};

/// The number of shapes of an even part, from `walks` random walks.
double estimate_shapes(const Gaps& even_part, int walks);

/// The shapes of one even part, with what the builders of its tables need. Masks hold 64 shapes to a word.
struct ShapeSpace {
  ShapeSpace(const Gaps& even_gaps, const ShapeTree& shape_tree);

  /// Where an even move takes each shape, in the tree of the child that it leads to.
  void trace(const ShapeTree& target, std::vector<Shape>& images) const {
    images.resize(tree.size());
    images[0] = 0;
    target.with_automaton([&](const auto& automaton) {
      for (std::size_t shape = 1; shape < images.size(); ++shape)
        images[shape] = automaton.step(images[parents[shape]], last_gaps[shape]);
    });
  }

  /// Whether the work on this one part is worth sharing between threads.
  bool is_large() const { return tree.size() > 20'000; }

  const Gaps& gaps;
  const ShapeTree& tree;
  /// By shape.
  std::vector<Shape> parents;
  std::vector<std::uint16_t> last_gaps;
  std::size_t words;
  /// Of the even part, but 0 for the naturals.
  int frobenius;
};

/// Transposes 64 words of 64 bits in place: between a word for each shape and a word for each row.
inline void transpose(Word* words) {
  using Pair = Word __attribute__((vector_size(16)));
  const auto swap_halves = [](auto& upper, auto& lower, int half, Word mask) {
    const auto difference = ((upper >> half) ^ lower) & mask;
    upper ^= difference << half;
    lower ^= difference;
  };
  Word mask = 0xffffffff;
#pragma GCC unroll 5
  for (int half = 32; half > 1; half /= 2, mask ^= mask << half) {
    for (int at = 0; at < kWordBits; at = (at + half + 2) & ~half) {
      // Copies, since the words need not be aligned as a vector is.
      Pair upper;
      Pair lower;
      std::memcpy(&upper, words + at, sizeof(Pair));
      std::memcpy(&lower, words + at + half, sizeof(Pair));
      swap_halves(upper, lower, half, mask);
      std::memcpy(words + at, &upper, sizeof(Pair));
      std::memcpy(words + at + half, &lower, sizeof(Pair));
    }
  }
  for (int at = 0; at < kWordBits; at += 2) swap_halves(words[at], words[at + 1], 1, mask);
}

}  // namespace sylver
