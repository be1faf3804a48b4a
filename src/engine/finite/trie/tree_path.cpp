#include "engine/finite/trie/tree_path.hpp"

#include <algorithm>

#include "engine/finite/trie/trie_node.hpp"

namespace sylver {
namespace {

// A root that contains another adds nothing. Only the first few are held against the rest, which takes linear
// time.
std::vector<const Gaps*> needed_among(const std::vector<Gaps>& roots) {
  std::vector<const Gaps*> by_genus;
  for (const Gaps& root : roots) by_genus.push_back(&root);
  std::ranges::stable_sort(by_genus, std::greater(), &Gaps::count);
  std::vector<const Gaps*> needed;
  for (const Gaps* root : by_genus) {
    const auto largest = std::span(needed).first(std::min<std::size_t>(needed.size(), 2 * kWordBits));
    if (std::ranges::none_of(largest, [&](const Gaps* other) { return root->is_subset_of(*other); }))
      needed.push_back(root);
  }
  std::ranges::sort(needed);
  return needed;
}

}  // namespace

bool TrieRegion::can_hold(const RegionGaps& region) {
  return std::min(region.modulus, region.max_genus + 1) <= WideNode::kWidth;
}

std::optional<TrieRegion> TrieRegion::of(const RegionGaps& region) {
  if (!can_hold(region)) return std::nullopt;
  TrieRegion result;
  result.max_genus = region.max_genus;
  result.max_frobenius = region.max_frobenius;
  result.max_multiplicity = std::min(region.modulus, region.max_genus + 1);

  std::vector<Gaps> roots;
  for (const Gaps& root : region.roots) roots.push_back(Gaps::copy_of(root, region.max_frobenius + 1));
  const std::vector<const Gaps*> needed = needed_among(roots);
  result.hull = Gaps::with_width(region.max_frobenius + 1);
  result.can_be_gap.resize(region.max_frobenius + 2 * result.max_multiplicity + 2);
  result.root_words = (needed.size() + kWordBits - 1) / kWordBits;
  result.roots_lacking.resize(result.can_be_gap.size() * result.root_words);
  for (std::size_t index = 0; index < needed.size(); ++index) {
    needed[index]->for_each([&](int gap) {
      result.roots_lacking[gap * result.root_words + index / kWordBits] |= Word{1} << index % kWordBits;
      result.can_be_gap[gap] = 1;
    });
    result.hull |= *needed[index];
    result.is_cut_by_genus |= needed[index]->count() > region.max_genus;
  }
  generators_among(result.hull, ~result.hull).for_each([&](int generator) {
    if (2 * generator <= region.max_frobenius) result.common_generators.push_back(generator);
  });
  return result;
}

TreePath::TreePath(const TrieRegion& region)
    : region_(&region),
      has_many_roots_(region.root_words > 1),
      gaps_(region.can_be_gap.size() / kWordBits + 1),
      generators_(region.common_generators.begin(), region.common_generators.end()) {
  generators_.resize(generators_.size() + region.max_multiplicity + 1);
  for (std::size_t index = 0; index < region.root_words && has_many_roots_; ++index)
    root_words_.push_back({index, ~Word{0}});
}

TreePath TreePath::copy_for(Place& place) const {
  TreePath copy = *this;
  if (!has_many_roots_) return copy;
  copy.root_words_ = std::vector(root_words_.begin() + static_cast<std::uint32_t>(place.roots),
                                 root_words_.begin() + static_cast<std::uint32_t>(place.roots >> 32));
  place.roots = Word{copy.root_words_.size()} << 32;
  return copy;
}

bool TreePath::any_of_many_lacks(Word range, int gap) const {
  const Word* const lacking = &region_->roots_lacking[gap * region_->root_words];
  for (std::size_t at = static_cast<std::uint32_t>(range); at < range >> 32; ++at) {
    if ((root_words_[at].roots & lacking[root_words_[at].index]) != 0) return true;
  }
  return false;
}

Word TreePath::those_of_many_lacking(Word range, int gap) {
  const Word* const lacking = &region_->roots_lacking[gap * region_->root_words];
  const std::size_t begin = static_cast<std::uint32_t>(range);
  const std::size_t end = range >> 32;
  if (root_words_.size() < 2 * end - begin) root_words_.resize(2 * end - begin);
  std::size_t next = end;
  for (std::size_t at = begin; at < end; ++at) {
    root_words_[next] = {root_words_[at].index, root_words_[at].roots & lacking[root_words_[at].index]};
    next += root_words_[next].roots != 0 ? 1 : 0;
  }
  return Word{next} << 32 | end;
}

template <class Set>
int TreePath::offset_of_cut_by_gaps(const Place& place, int margin) const {
  Set possible = Set::copy_of(region_->hull, region_->hull.width());
  int most_undecided = possible.count();
  for (int round = 0; round < margin; ++round) most_undecided -= (most_undecided + 31) / 32;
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

// A subtree is small where few numbers can still be gaps, given the members so far. Under a bound on the
// genus that says little, and the distance from the multiplicity serves better.
int TreePath::offset_of_cut(const Place& place, int margin) const {
  if (region_->is_cut_by_genus)
    return std::clamp(place.multiplicity + margin - place.frobenius, 0, WideNode::kWidth);
  if (region_->hull.words().size() <= 4) return offset_of_cut_by_gaps<Bits<4>>(place, margin);
  if (region_->hull.words().size() <= 16) return offset_of_cut_by_gaps<Bits<16>>(place, margin);
  return offset_of_cut_by_gaps<Gaps>(place, margin);
}

}  // namespace sylver
