#include "engine/finite/trie/tree_path.hpp"

#include "engine/finite/trie/trie_node.hpp"

namespace sylver {

std::optional<TrieRegion> TrieRegion::of(const RegionGaps& region) {
  TrieRegion result;
  result.max_genus = region.max_genus;
  result.max_frobenius = region.max_frobenius;
  result.max_multiplicity = std::min(region.modulus, region.max_genus + 1);
  if (region.max_frobenius > kLargestFrobenius || result.max_multiplicity > WideNode::kWidth)
    return std::nullopt;

  // A root that contains another adds nothing, and has a smaller genus.
  std::vector<Gaps> roots;
  for (const Gaps& root : region.roots) roots.push_back(Gaps::copy_of(root, region.max_frobenius + 1));
  std::stable_sort(roots.begin(), roots.end(),
                   [](const Gaps& a, const Gaps& b) { return a.count() > b.count(); });
  std::vector<const Gaps*> needed;
  Gaps hull = Gaps::with_width(region.max_frobenius + 1);
  result.roots_lacking.resize(region.max_frobenius + 2 * WideNode::kWidth + 2);
  for (const Gaps& root : roots) {
    if (std::any_of(needed.begin(), needed.end(),
                    [&](const Gaps* other) { return root.is_subset_of(*other); }))
      continue;
    if (needed.size() == kWordBits) return std::nullopt;
    root.for_each([&](int gap) { result.roots_lacking[gap] |= Word{1} << needed.size(); });
    needed.push_back(&root);
    hull |= root;
  }
  generators_among(hull, ~hull).for_each([&](int generator) {
    if (2 * generator <= region.max_frobenius) result.common_generators.push_back(generator);
  });
  result.hull = WideGaps::copy_of(hull, 0);
  result.is_cut_by_genus = roots.front().count() > region.max_genus;
  return result;
}

// A subtree is small where few numbers can still be gaps, given the members so far. Under a bound on the
// genus that says little, and the distance from the multiplicity serves better.
int TreePath::offset_of_cut(const Place& place, int margin) const {
  if (region_->is_cut_by_genus)
    return std::clamp(place.multiplicity + margin - place.frobenius, 0, WideNode::kWidth);
  int most_undecided = region_->hull.count();
  for (int round = 0; round < margin; ++round) most_undecided -= (most_undecided + 31) / 32;
  TrieRegion::WideGaps possible = region_->hull;
  for (std::size_t index = region_->common_generators.size(); index < static_cast<std::size_t>(place.kept);
       ++index)
    possible = play(possible, generators_[index], region_->max_frobenius);
  for (Word rest = place.removable; rest != 0; rest &= rest - 1) {
    const int generator = place.frobenius + 1 + std::countr_zero(rest);
    if (possible.above(generator).count() < most_undecided) return std::countr_zero(rest);
    possible = play(possible, generator, region_->max_frobenius);
  }
  return WideNode::kWidth;
}

}  // namespace sylver
