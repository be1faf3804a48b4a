// Estimates the size of a region by Chen's stratified form of Knuth's tree sampling. Nodes that look alike
// are merged into one of them, picked at random, that carries the weight of all. The random numbers are
// fixed, so plans built on the estimate are the same everywhere.
//
// The descendants of a node all contain its "floor": the root, with the node's members below its Frobenius
// number added. Nodes look alike when their floors leave about as many gaps undecided. In a fine sample they
// must have as many later siblings too. Those are their children, and where the tree is deep or cut off by a
// bound, a few nodes with many children can hold most of it.
#pragma once

#include <bit>
#include <vector>

#include "base/machine/hash.hpp"
#include "engine/tree/region_tree.hpp"

namespace sylver {

/// Exact for small counts, and then eight classes to each doubling.
inline std::size_t stratum_of(int undecided_gaps) {
  const int dropped_bits =
      std::max(static_cast<int>(std::bit_width(static_cast<unsigned>(undecided_gaps))) - 4, 0);
  return 8 * dropped_bits + (undecided_gaps >> dropped_bits);
}

struct TreeSample {
  /// Element g estimates the number of positions of genus g.
  std::vector<double> by_genus;
  /// The nodes that it has looked at.
  std::int64_t steps = 0;
};

/// The sample ends once it has more than `enough` positions.
template <class Kernel>
TreeSample sample_tree(const RegionTree<Kernel>& tree, bool is_fine, double enough, int seed) {
  constexpr std::size_t kChildClasses = 24;
  struct Stratum {
    typename Kernel::Key position, floor;
    double weight = 0;
  };
  const Kernel& kernel = tree.kernel();
  const int largest_frobenius = kernel.frobenius(tree.hull());
  std::vector<double> counts(std::min(tree.max_genus(), 1) + 1, 1);
  const std::size_t child_classes = is_fine ? kChildClasses : 1;
  std::vector<Stratum> level((stratum_of(kernel.genus(tree.hull())) + 1) * child_classes);
  std::vector<Stratum> next = level;
  level[0] = {tree.top(), tree.hull(), 1};
  std::vector<std::size_t> occupied{0};
  std::vector<std::size_t> next_occupied;
  std::vector<int> generators;
  Word draws = 0;
  double total = 2;
  for (int genus = 2; genus <= tree.max_genus() && total <= enough; ++genus) {
    double count = 0;
    for (const std::size_t place : occupied) {
      Stratum& parent = level[place];
      generators.clear();
      kernel.for_each(parent.position, tree.removable(parent.position, kernel.frobenius(parent.position)),
                      [&](int generator) { generators.push_back(generator); });
      std::sort(generators.begin(), generators.end());
      std::size_t later = generators.size();
      for (const int generator : generators) {
        count += parent.weight;
        Stratum& stratum = next[stratum_of(kernel.genus(parent.floor) - genus) * child_classes +
                                std::min(--later, child_classes - 1)];
        if (stratum.weight == 0) next_occupied.push_back(&stratum - next.data());
        stratum.weight += parent.weight;
        const double chance = static_cast<double>(mix(mix(++draws, seed), 0) >> 11) * 0x1p-53;
        if (chance * stratum.weight <= parent.weight) {
          stratum = {kernel.remove(parent.position, generator), parent.floor, stratum.weight};
        }
        parent.floor = kernel.play(parent.floor, generator, largest_frobenius);
      }
      parent.weight = 0;
    }
    std::swap(level, next);
    std::swap(occupied, next_occupied);
    next_occupied.clear();
    counts.push_back(count);
    total += count;
  }
  return {std::move(counts), static_cast<std::int64_t>(draws)};
}

}  // namespace sylver
