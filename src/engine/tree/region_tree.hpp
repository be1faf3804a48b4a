// A region as a tree. The parent of a semigroup is the semigroup with its Frobenius number added, so its
// children lack one minimal generator above that number. A region holds the parent of each of its positions.
#pragma once

#include <algorithm>
#include <vector>

#include "engine/finite/region.hpp"

namespace sylver {

template <class Kernel>
class RegionTree {
 public:
  using Key = typename Kernel::Key;
  using Generators = typename Kernel::Generators;

  explicit RegionTree(const RegionGaps& region)
      : kernel_(region.modulus, region.max_frobenius), max_genus_(region.max_genus) {
    std::vector<Key> roots;
    for (const Gaps& root : region.roots) roots.push_back(kernel_.key_of(root));
    index(roots);
    // A root that contains another adds nothing.
    std::erase_if(roots, [&](const Key& root) { return contains_root<true>(root); });
    index(std::move(roots));
  }

  const Kernel& kernel() const { return kernel_; }
  int max_genus() const { return max_genus_; }

  /// The intersection of the roots.
  const Key& hull() const { return levels_.back().front(); }

  /// {2,3}, the only position of genus 1.
  Key top() const { return kernel_.key_of(gaps_of(Position({2, 3}))); }

  /// The generators whose removal gives a child within the region, the bound on the genus aside.
  Generators removable(const Key& position, int frobenius) const {
    Generators result = kernel_.removable(position, frobenius, hull());
    if (levels_.size() > 1) {
      kernel_.for_each(position, Generators(result), [&](int generator) {
        if (!contains_root<false>(kernel_.remove(position, generator))) kernel_.drop(result, generator);
      });
    }
    return result;
  }

 private:
  static constexpr std::size_t kFanOut = 4;

  void index(std::vector<Key> roots) {
    levels_.clear();
    levels_.push_back(std::move(roots));
    while (levels_.back().size() > 1) {
      std::vector<Key> level;
      for (std::size_t i = 0; i < levels_.back().size(); ++i) {
        const Key& below = levels_.back()[i];
        if (i % kFanOut == 0) level.push_back(below);
        level.back() = kernel_.intersection(level.back(), below);
      }
      levels_.push_back(std::move(level));
    }
  }

  // Depth first through the levels, skipping each run of roots whose intersection is not contained.
  template <bool Strictly>
  bool contains_root(const Key& position) const {
    const std::size_t top = levels_.size() - 1;
    for (std::size_t level = top, at = 0; at < levels_[level].size();) {
      const Key& candidate = levels_[level][at];
      if (kernel_.contains(position, candidate) && !(Strictly && level == 0 && position == candidate)) {
        if (level == 0) return true;
        --level;
        at *= kFanOut;
      } else {
        for (++at; at % kFanOut == 0 && level < top; ++level) at /= kFanOut;
      }
    }
    return false;
  }

  Kernel kernel_;
  int max_genus_;
  /// Level 0 holds the roots; each entry above is the intersection of kFanOut entries below.
  std::vector<std::vector<Key>> levels_;
};

}  // namespace sylver
