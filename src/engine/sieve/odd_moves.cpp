#include "engine/sieve/odd_moves.hpp"

#include <numeric>

#include "machine/instruction_set.hpp"

namespace sylver {
namespace {

/// Gathers moves one word of sources at a time, merging those with the same target.
class MoveCollector {
 public:
  struct Entry {
    Shape target;
    std::uint32_t word;
    Word shapes;
  };

  MoveCollector(const ShapeSpace& space, const Budget& budget)
      : space_(space),
        budget_(budget),
        reservation_(budget.memory()),
        masks_(space.tree.size()),
        touched_(std::size_t{kWordBits} * (space.gaps.count() + 1) + 1) {}

  std::vector<Entry>& entries() { return entries_; }

  // A shape's targets are a step from its parent's, and the parent itself.
  void collect_larger_moves() {
    const ShapeTree& tree = space_.tree;
    std::vector<std::size_t> ends(tree.size() + 1);
    for (Shape shape = 1; shape < tree.size(); ++shape) {
      const Shape parent = space_.parents[shape];
      ends[shape + 1] = ends[shape] + (ends[parent + 1] - ends[parent]) + 1;
    }
    const Reservation for_targets(budget_.memory(), ends.back() * sizeof(Shape));
    const auto targets = std::make_unique_for_overwrite<Shape[]>(ends.back());
    for_each_word([&](Shape shape, Shape* touched) {
      if (shape == 0) return touched;
      const Shape parent = space_.parents[shape];
      const int gap = tree.last_gap(shape);
      Shape* next = &targets[ends[shape]];
      for (std::size_t at = ends[parent], end = ends[parent + 1]; at < end; ++at) {
        touched = note(shape, *next++ = tree.step(targets[at], gap), touched);
      }
      return note(shape, *next = parent, touched);
    });
  }

  void collect_lower_moves() {
    const ShapeTree& tree = space_.tree;
    const std::vector<Fork> forks = forks_of_words();
    std::vector<Shape> images(tree.size());
    Shape below = 0;  // The shape with the gaps of E that are less than `rows`.
    for (int rows = 1; rows <= space_.frobenius; below = tree.step(below, rows++)) {
      budget_.check();
      images[0] = below;
      for (std::size_t word = 0; word < space_.words; ++word) {
        const auto first = static_cast<Shape>(word * kWordBits);
        const auto end = static_cast<Shape>(std::min(tree.size(), (word + 1) * kWordBits));
        const auto offset = static_cast<std::uint32_t>(rows * space_.words + word);
        if (forks[word].first_difference + rows > space_.frobenius) {
          // The shapes differ only where the shift puts them beyond all gaps of E.
          std::fill(images.begin() + first, images.begin() + end, images[forks[word].ancestor]);
          make_room(1);
          entries_.push_back({images[first], offset, ~Word{0} >> (kWordBits - (end - first))});
          continue;
        }
        Shape* touched = word == 0 ? note(0, below, touched_.data()) : touched_.data();
        for (Shape shape = std::max<Shape>(first, 1); shape < end; ++shape) {
          images[shape] = tree.step(images[space_.parents[shape]], tree.last_gap(shape) + rows);
          touched = note(shape, images[shape], touched);
        }
        flush(offset, touched);
      }
    }
  }

 private:
  /// An earlier shape from which all of a word descend, and the least gap that any of them adds to it.
  struct Fork {
    Shape ancestor;
    int first_difference;
  };

  std::vector<Fork> forks_of_words() const {
    std::vector<Fork> forks{{0, 0}};
    for (std::size_t first = kWordBits; first < space_.tree.size(); first += kWordBits) {
      Fork fork{static_cast<Shape>(first), space_.frobenius};
      const auto climb = [&](Shape& shape) {
        fork.first_difference = std::min(fork.first_difference, space_.tree.last_gap(shape));
        shape = space_.parents[shape];
      };
      climb(fork.ancestor);
      for (auto shape = static_cast<Shape>(first); shape < std::min(space_.tree.size(), first + kWordBits);
           ++shape) {
        // A parent within the word has been climbed from, and has a smaller last gap.
        if (space_.parents[shape] >= first) continue;
        for (Shape other = shape; other != fork.ancestor;)
          climb(other > fork.ancestor ? other : fork.ancestor);
      }
      forks.push_back(fork);
    }
    return forks;
  }

  template <class NoteMoves>
  void for_each_word(NoteMoves&& note_moves) {
    for (std::size_t word = 0; word < space_.words; ++word) {
      Shape* touched = touched_.data();
      const auto end = static_cast<Shape>(std::min(space_.tree.size(), (word + 1) * kWordBits));
      for (auto shape = static_cast<Shape>(word * kWordBits); shape < end; ++shape)
        touched = note_moves(shape, touched);
      flush(static_cast<std::uint32_t>(word), touched);
    }
  }

  /// Returns the new end of the list of targets.
  Shape* note(Shape source, Shape target, Shape* touched) {
    const Word mask = masks_[target];
    masks_[target] = mask | Word{1} << source % kWordBits;
    *touched = target;
    return touched + (mask == 0 ? 1 : 0);
  }

  void flush(std::uint32_t word, const Shape* end) {
    make_room(end - touched_.data());
    for (const Shape* target = touched_.data(); target != end; ++target) {
      entries_.push_back({*target, word, masks_[*target]});
      masks_[*target] = 0;
    }
  }

  void make_room(std::size_t count) {
    if (entries_.size() + count <= entries_.capacity()) return;
    const std::size_t capacity = std::max(2 * (entries_.size() + count), 12 * space_.tree.size());
    if (capacity > UINT32_MAX) throw LimitReached(Limit::size);
    reservation_.add((capacity - entries_.capacity()) * sizeof(Entry));
    entries_.reserve(capacity);
  }

  const ShapeSpace& space_;
  const Budget& budget_;
  Reservation reservation_;
  std::vector<Word> masks_;
  std::vector<Shape> touched_;
  std::vector<Entry> entries_;
};

}  // namespace

OddMoves::OddMoves(const ShapeSpace& space, bool portable, const Budget& budget)
    : reservation_(budget.memory()), starts_(space.tree.size() + 1) {
  if (space.words * (space.frobenius + 1) > UINT32_MAX) throw LimitReached(Limit::size);
  MoveCollector collector(space, budget);
  run_with_instruction_set(portable, [&] { collector.collect_larger_moves(); });
  run_with_instruction_set(portable, [&] { collector.collect_lower_moves(); });

  const std::vector<MoveCollector::Entry>& entries = collector.entries();
  reservation_.add(entries.size() * sizeof(Sources));
  for (const auto& entry : entries) ++starts_[entry.target];
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  sources_.resize(entries.size());
  for (const auto& entry : entries) sources_[--starts_[entry.target]] = {entry.word, entry.shapes};
}

}  // namespace sylver
