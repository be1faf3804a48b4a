#include "facts/p_index.hpp"

#include <algorithm>

#include "base/machine/hash.hpp"

namespace sylver {
namespace {

using Sketch = Bits<2>;
constexpr int kLargestSketched = 127;

Sketch sketch_of(const Generators& generators) {
  Sketch gaps = (~Sketch()).above(0);
  for (const Number generator : generators) {
    if (generator <= kLargestSketched) gaps = play(gaps, static_cast<int>(generator), kLargestSketched);
  }
  return gaps;
}

}  // namespace

void PIndex::add(const Generators& position) {
  by_sketch_.emplace(hash_words(sketch_of(position).words()), position);
  for (const Number generator : position) {
    if (generator <= kLargestSketched) small_generators_.set(static_cast<int>(generator));
  }
}

std::vector<Number> PIndex::moves_from(const Position& position) const {
  std::vector<Number> moves;
  if (empty()) return moves;
  Generators added;
  const auto try_all_with = [&](const Sketch& sketch) {
    for (auto [entry, end] = by_sketch_.equal_range(hash_words(sketch.words())); entry != end; ++entry) {
      added.clear();
      std::ranges::set_difference(entry->second, position.generators(), std::back_inserter(added));
      if (added.size() == 1 && position.play(added.front()).generators() == entry->second)
        moves.push_back(added.front());
    }
  };
  const Sketch own = sketch_of(position.generators());
  (own & small_generators_).for_each([&](int move) { try_all_with(play(own, move, kLargestSketched)); });
  try_all_with(own);
  std::ranges::sort(moves);
  moves.erase(std::unique(moves.begin(), moves.end()), moves.end());
  return moves;
}

}  // namespace sylver
