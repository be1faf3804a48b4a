#include "engine/sieve/odd_moves.hpp"

#include <deque>
#include <numeric>

#include "machine/instruction_set.hpp"
#include "machine/parallel.hpp"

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
      : space_(space), budget_(budget), reservation_(budget.memory()) {}

  template <class Visit>
  void for_each_entry(Visit&& visit) const {
    for (const std::vector<Entry>& chunk : chunks_) {
      for (const Entry& entry : chunk) visit(entry);
    }
  }

  // A shape's targets are a step from its parent's, and the parent itself.
  template <class Automaton>
  void collect_larger_moves(const Automaton& automaton) {
    std::vector<std::size_t> ends(automaton.size() + 1);
    for (Shape shape = 1; shape < automaton.size(); ++shape) {
      const Shape parent = space_.parents[shape];
      ends[shape + 1] = ends[shape] + (ends[parent + 1] - ends[parent]) + 1;
    }
    const Reservation for_targets(budget_.memory(), ends.back() * sizeof(Shape));
    const auto targets = std::make_unique_for_overwrite<Shape[]>(ends.back());
    Merger merger(space_, budget_);
    for (std::size_t word = 0; word < space_.words; ++word) {
      Shape* touched = merger.touched.data();
      for (Shape shape = std::max<Shape>(word * kWordBits, 1); shape < end_of(word); ++shape) {
        const Shape parent = space_.parents[shape];
        const int gap = space_.last_gaps[shape];
        Shape* next = &targets[ends[shape]];
        for (std::size_t at = ends[parent], end = ends[parent + 1]; at < end; ++at)
          touched = merger.note(shape, *next++ = automaton.step(targets[at], gap), touched);
        touched = merger.note(shape, *next = parent, touched);
      }
      flush(merger, word, touched);
    }
  }

  /// The moves by `first_rows` rows, and by every `stride` more.
  template <class Automaton>
  void collect_lower_moves(const Automaton& automaton, int first_rows, int stride) {
    const std::vector<Fork> forks = forks_of_words();
    std::vector<Shape> images(automaton.size());
    Merger merger(space_, budget_);
    Shape below = 0;  // The shape with the gaps of E that are less than `rows`.
    for (int rows = 1; rows <= space_.frobenius; below = automaton.step(below, rows++)) {
      if (rows % stride != first_rows % stride) continue;
      budget_.check();
      images[0] = below;
      for (std::size_t word = 0; word < space_.words; ++word) {
        const auto first = static_cast<Shape>(word * kWordBits);
        const Shape end = end_of(word);
        const auto offset = static_cast<std::uint32_t>(rows * space_.words + word);
        if (forks[word].first_difference + rows > space_.frobenius) {
          // The shapes differ only where the shift puts them beyond all gaps of E.
          std::fill(images.begin() + first, images.begin() + end, images[forks[word].ancestor]);
          room_for(1).push_back({images[first], offset, ~Word{0} >> (kWordBits - (end - first))});
          continue;
        }
        Shape* touched = word == 0 ? merger.note(0, below, merger.touched.data()) : merger.touched.data();
        for (Shape shape = std::max<Shape>(first, 1); shape < end; ++shape) {
          images[shape] = automaton.step(images[space_.parents[shape]], space_.last_gaps[shape] + rows);
          touched = merger.note(shape, images[shape], touched);
        }
        flush(merger, offset, touched);
      }
    }
  }

 private:
  struct Merger {
    Merger(const ShapeSpace& space, const Budget& budget)
        : reservation(budget.memory(), space.tree.size() * 2 * sizeof(Word)),
          masks(space.tree.size()),
          touched(std::size_t{kWordBits} * (space.gaps.count() + 1) + 1) {}

    /// Returns the new end of the list of targets.
    Shape* note(Shape source, Shape target, Shape* end) {
      const Word mask = masks[target];
      masks[target] = mask | Word{1} << source % kWordBits;
      *end = target;
      return end + (mask == 0 ? 1 : 0);
    }

    Reservation reservation;
    std::vector<Word> masks;
    std::vector<Shape> touched;
  };

  /// An earlier shape from which all of a word descend, and the least gap that any of them adds to it.
  struct Fork {
    Shape ancestor;
    int first_difference;
  };

  Shape end_of(std::size_t word) const {
    return static_cast<Shape>(std::min(space_.tree.size(), (word + 1) * kWordBits));
  }

  std::vector<Fork> forks_of_words() const {
    std::vector<Fork> forks{{0, 0}};
    for (std::size_t word = 1; word < space_.words; ++word) {
      const auto first = static_cast<Shape>(word * kWordBits);
      Fork fork{first, space_.frobenius};
      const auto climb = [&](Shape& shape) {
        fork.first_difference = std::min<int>(fork.first_difference, space_.last_gaps[shape]);
        shape = space_.parents[shape];
      };
      climb(fork.ancestor);
      for (Shape shape = first; shape < end_of(word); ++shape) {
        // A parent within the word has been climbed from, and has a smaller last gap.
        if (space_.parents[shape] >= first) continue;
        for (Shape other = shape; other != fork.ancestor;)
          climb(other > fork.ancestor ? other : fork.ancestor);
      }
      forks.push_back(fork);
    }
    return forks;
  }

  void flush(Merger& merger, std::uint32_t word, const Shape* end) {
    std::vector<Entry>& entries = room_for(end - merger.touched.data());
    for (const Shape* target = merger.touched.data(); target != end; ++target) {
      entries.push_back({*target, word, merger.masks[*target]});
      merger.masks[*target] = 0;
    }
  }

  std::vector<Entry>& room_for(std::size_t count) {
    if (chunks_.empty() || chunks_.back().size() + count > chunks_.back().capacity()) {
      const std::size_t capacity = std::max<std::size_t>(count, 4000);
      reservation_.add(capacity * sizeof(Entry));
      chunks_.emplace_back().reserve(capacity);
    }
    return chunks_.back();
  }

  const ShapeSpace& space_;
  const Budget& budget_;
  Reservation reservation_;
  std::vector<std::vector<Entry>> chunks_;
};

}  // namespace

OddMoves::OddMoves(const ShapeSpace& space, bool portable, const Budget& budget)
    : reservation_(budget.memory()), starts_(space.tree.size() + 1) {
  if (space.words * (space.frobenius + 1) > UINT32_MAX) throw LimitReached(Limit::size);
  // The first collector takes the larger moves, and the others share the lower ones.
  const int stride = space.is_large() ? std::min(worker_count(), 8) : 1;
  std::deque<MoveCollector> collectors;
  for (int index = 0; index <= stride; ++index) collectors.emplace_back(space, budget);
  parallel_for_if(space.is_large(), collectors.size(), [&](std::size_t index) {
    space.tree.with_automaton([&](const auto& automaton) {
      if (index == 0)
        return run_with_instruction_set(portable, [&] { collectors[0].collect_larger_moves(automaton); });
      run_with_instruction_set(portable, [&] {
        collectors[index].collect_lower_moves(automaton, static_cast<int>(index), stride);
      });
    });
  });

  std::size_t count = 0;
  for (const MoveCollector& collector : collectors) {
    collector.for_each_entry([&](const auto& entry) {
      ++starts_[entry.target];
      ++count;
    });
  }
  if (count > UINT32_MAX) throw LimitReached(Limit::size);
  reservation_.add(count * sizeof(Sources));
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  sources_ = std::make_unique_for_overwrite<Sources[]>(count);
  for (; !collectors.empty(); collectors.pop_back())
    collectors.back().for_each_entry([&](const auto& entry) {
      sources_[--starts_[entry.target]] = {entry.word, entry.shapes};
    });
}

}  // namespace sylver
