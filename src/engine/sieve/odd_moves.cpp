#include "engine/sieve/odd_moves.hpp"

#include <deque>
#include <numeric>

#include "base/machine/instruction_set.hpp"
#include "base/machine/parallel.hpp"
#include "engine/sieve/lower_moves.hpp"

namespace sylver {
namespace {

// A shape's targets are a step from its parent's, and the parent itself.
template <class Automaton>
void collect_larger_moves(const ShapeSpace& space, const Automaton& automaton, MoveList::Merger& merger,
                          const Budget& budget) {
  std::vector<std::size_t> ends(automaton.size() + 1);
  for (Shape shape = 1; shape < automaton.size(); ++shape) {
    const Shape parent = space.parents[shape];
    ends[shape + 1] = ends[shape] + (ends[parent + 1] - ends[parent]) + 1;
  }
  const Reservation for_targets(budget.memory(), ends.back() * sizeof(Shape));
  const auto targets = std::make_unique_for_overwrite<Shape[]>(ends.back());
  for (std::size_t word = 0; word < space.words; ++word) {
    Shape* noted = merger.begin();
    const std::size_t last = std::min(automaton.size(), (word + 1) * kWordBits);
    for (std::size_t shape = std::max<std::size_t>(word * kWordBits, 1); shape < last; ++shape) {
      const Shape parent = space.parents[shape];
      const int gap = space.last_gaps[shape];
      const Word source = Word{1} << shape % kWordBits;
      Shape* next = &targets[ends[shape]];
      for (std::size_t at = ends[parent], end = ends[parent + 1]; at < end; ++at)
        noted = merger.note(source, *next++ = automaton.step(targets[at], gap), noted);
      noted = merger.note(source, *next = parent, noted);
    }
    merger.flush(word, noted);
  }
}

}  // namespace

OddMoves::OddMoves(const ShapeSpace& space, bool portable, const Budget& budget)
    : reservation_(budget.memory()), starts_(space.tree.size() + 1) {
  if (space.words * (space.frobenius + 1) > UINT32_MAX) throw LimitReached(Limit::size);
  // The first list takes the larger moves. The others share the lower ones, of which the short are the
  // costly.
  const int shares = space.is_large() ? std::clamp(worker_count() / 2, 1, 6) : 1;
  const auto first_rows = [&](int share) {
    return 1 + space.frobenius * share * (share + 1) / (shares * (shares + 1));
  };
  std::deque<MoveList> lists;
  for (int index = 0; index <= shares; ++index) lists.emplace_back(budget.memory());
  parallel_for_if(space.is_large(), lists.size(), [&](std::size_t index) {
    MoveList::Merger merger(lists[index], space, budget.memory());
    const auto share = static_cast<int>(index);
    space.tree.with_automaton([&](const auto& automaton) {
      if (share == 0)
        return run_with_instruction_set(portable,
                                        [&] { collect_larger_moves(space, automaton, merger, budget); });
      LowerMoves lower(space, automaton, first_rows(share - 1), first_rows(share));
      run_with_instruction_set(portable, [&] { lower.collect(merger, budget); });
    });
  });

  std::size_t count = 0;
  for (const MoveList& list : lists) {
    list.for_each([&](const MoveList::Entry& entry) {
      ++starts_[entry.target];
      ++count;
    });
  }
  if (count > UINT32_MAX) throw LimitReached(Limit::size);
  reservation_.add(count * sizeof(Sources));
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  sources_ = std::make_unique_for_overwrite<Sources[]>(count);
  for (; !lists.empty(); lists.pop_back())
    lists.back().for_each([&](const MoveList::Entry& entry) {
      sources_[--starts_[entry.target]] = {entry.word, entry.shapes};
    });
}

}  // namespace sylver
