// Finds where the odd moves into lower rows take each shape. The move by d rows takes I to E + (d + I).
//
// A shape's target differs from its parent's only for the few d that put its last gap on a gap of E. So each
// shape copies its parent's targets, and steps only those. For one d, a word of shapes then falls into a few
// subtrees with one target each: below a shape whose target changed, or below a parent from an earlier word.
#pragma once

#include <utility>

#include "engine/sieve/move_list.hpp"

namespace sylver {

template <class Automaton>
class LowerMoves {
 public:
  /// For the moves by `first` rows up to, and not including, `end`.
  LowerMoves(const ShapeSpace& space, const Automaton& automaton, int first, int end)
      : space_(space),
        automaton_(automaton),
        first_(first),
        width_(end - first),
        changed_(width_),
        slots_(automaton.size()) {
    for (int number = 0; number <= 2 * space.frobenius + 1; ++number) {
      gaps_below_.push_back(static_cast<int>(gaps_.size()));
      if (number <= space.frobenius && space.gaps.test(number)) gaps_.push_back(number);
    }
  }

  void collect(MoveList::Merger& merger, const Budget& budget) {
    // The naturals go to the shape with the gaps of E that are less than d.
    Shape* const of_root = targets_of(take_slot(0));
    Shape target = 0;
    for (int rows = 1; rows < first_ + width_; target = automaton_.step(target, rows++)) {
      if (rows >= first_) of_root[rows - first_] = target;
    }
    for (std::size_t word = 0; word < space_.words; ++word) {
      if (word % 256 == 0) budget.check();
      const auto begin = static_cast<Shape>(word * kWordBits);
      const auto end = static_cast<Shape>(std::min<std::size_t>(automaton_.size(), begin + kWordBits));
      for (Shape shape = std::max<Shape>(begin, 1); shape < end; ++shape) step_targets(shape);
      find_subtrees(begin, end);
      for (int index = 0; index < width_; ++index) note_moves(word, index, merger);
      for (Shape shape = begin; shape < end; ++shape) release_if_done(shape, end);
      for (const Subtree& subtree : from_earlier_) {
        if (word > 0) release_if_done(subtree.top, end);
      }
    }
  }

 private:
  struct Subtree {
    Shape top;
    const Shape* targets;
    /// Its shapes in the word at hand.
    Word shapes;
  };

  Shape* targets_of(Shape shape) { return pool_[slots_[shape]].data(); }

  Shape take_slot(Shape shape) {
    if (free_slots_.empty()) {
      free_slots_.push_back(static_cast<std::uint32_t>(pool_.size()));
      pool_.emplace_back(width_);
    }
    slots_[shape] = free_slots_.back();
    free_slots_.pop_back();
    return shape;
  }

  void release_if_done(Shape shape, Shape end) {
    if (automaton_.first_child(shape) + std::popcount(automaton_.children(shape)) <= end)
      free_slots_.push_back(slots_[shape]);
  }

  void step_targets(Shape shape) {
    Shape* const targets = targets_of(take_slot(shape));
    std::copy_n(targets_of(space_.parents[shape]), width_, targets);
    const int least = space_.last_gaps[shape] + first_;
    for (int at = gaps_below_[least], end = gaps_below_[least + width_]; at < end; ++at) {
      const int index = gaps_[at] - least;
      const Shape target = automaton_.step(targets[index], gaps_[at]);
      changed_[index] |= Word{target != targets[index]} << shape % kWordBits;
      targets[index] = target;
    }
  }

  // The children of one parent are neighbours.
  void find_subtrees(Shape begin, Shape end) {
    for (Shape shape = begin; shape < end; ++shape)
      in_word_[shape - begin] = {shape, targets_of(shape), Word{1} << (shape - begin)};
    from_earlier_.clear();
    for (Shape shape = end; shape-- > begin;) {
      const Shape parent = space_.parents[shape];
      const bool is_inside = parent >= begin && shape > 0;
      if (!is_inside && (from_earlier_.empty() || from_earlier_.back().top != parent))
        from_earlier_.push_back({parent, targets_of(parent), 0});
      (is_inside ? in_word_[parent - begin] : from_earlier_.back()).shapes |= in_word_[shape - begin].shapes;
    }
  }

  // The deepest change counts, so the later shapes come first.
  void note_moves(std::size_t word, int index, MoveList::Merger& merger) {
    Shape* end = merger.begin();
    Word covered = 0;
    for (Word rest = std::exchange(changed_[index], 0); rest != 0; rest ^= std::bit_floor(rest)) {
      const Subtree& subtree = in_word_[std::bit_width(rest) - 1];
      end = merger.note(subtree.shapes & ~covered, subtree.targets[index], end);
      covered |= subtree.shapes;
    }
    for (const Subtree& subtree : from_earlier_)
      end = merger.note(subtree.shapes & ~covered, subtree.targets[index], end);
    merger.flush((first_ + index) * space_.words + word, end);
  }

  const ShapeSpace& space_;
  const Automaton& automaton_;
  int first_;
  int width_;
  /// Of E, and for each number how many are below it.
  std::vector<int> gaps_;
  std::vector<int> gaps_below_;

  /// By d: the shapes of the word at hand whose target is not their parent's.
  std::vector<Word> changed_;
  std::array<Subtree, kWordBits> in_word_{};
  std::vector<Subtree> from_earlier_;

  /// The targets of a shape, by d, are kept until its children have theirs.
  std::vector<std::vector<Shape>> pool_;
  std::vector<std::uint32_t> slots_;
  std::vector<std::uint32_t> free_slots_;
};

}  // namespace sylver
