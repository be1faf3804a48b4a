#include "engine/finite/sweep_tree.hpp"

#include "engine/finite/bucket.hpp"

namespace sylver::finite {
namespace {

// Where the Frobenius number is only a few times the multiplicity, nearly every key is a semigroup. A full
// bucket would then be most of the region, and could neither be shared between threads nor kept in a cache.
int bucket_bits_for(const RegionGaps& region) {
  constexpr int kFlatRatio = 5;
  constexpr int kFlatBucketBits = 22;
  int multiplicity = 0;
  for (const Gaps& root : region.roots) multiplicity = std::max(multiplicity, (~root).above(0).lowest());
  return region.max_frobenius <= kFlatRatio * multiplicity ? kFlatBucketBits : kMostBucketBits;
}

}  // namespace

SweepTree::SweepTree(const RegionGaps& region, MemoryAccount& memory)
    : reservation(memory, (region.roots.size() + 1) * NodeGaps::bytes_for(region.max_frobenius)),
      top(region.hull, region.max_frobenius),
      max_genus(region.max_genus),
      bucket_bits(bucket_bits_for(region)),
      stream(memory) {
  const auto is_top = [genus = region.hull.count()](const Gaps& root) { return root.count() == genus; };
  if (std::ranges::none_of(region.roots, is_top)) {
    for (const Gaps& root : region.roots) roots.emplace_back(root, region.max_frobenius);
  }
}

}  // namespace sylver::finite
