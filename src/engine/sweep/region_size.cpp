#include "engine/sweep/region_size.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "engine/sweep/kernels.hpp"
#include "engine/trie/tree_path.hpp"
#include "engine/trie/trie_node.hpp"
#include "machine/parallel.hpp"

namespace sylver {
namespace {

constexpr int kDeepestSample = 512;

double sum_up_to(const std::vector<double>& by_genus, int genus) {
  return std::accumulate(by_genus.begin(),
                         by_genus.begin() + std::min(Number{genus} + 1, std::ssize(by_genus)), 0.0);
}

std::vector<double> sample(Region region, int max_frobenius) {
  region.max_genus = std::min(region.max_genus, kDeepestSample);
  region.max_frobenius = std::min(region.max_frobenius, max_frobenius);
  MemoryAccount unlimited;
  const std::unique_ptr<KernelSweep> sweep = make_sweep(region, unlimited);
  std::vector<double> mean = sweep->sample(kHopelessCost, 0);
  // More samples are worth their time where the sweep itself takes a second or more.
  const double positions = sum_up_to(mean, INT_MAX);
  const int samples =
      positions > 3e6 && positions < kHopelessCost / 100 && mean.size() < kDeepestSample ? 12 : 1;
  std::vector<std::vector<double>> more(samples - 1);
  parallel_for(more.size(), [&](std::size_t index) {
    more[index] = sweep->sample(HUGE_VAL, static_cast<int>(index) + 1);
  });
  for (std::size_t genus = 0; genus < mean.size(); ++genus) {
    for (const std::vector<double>& other : more) mean[genus] += other[genus];
    mean[genus] /= samples;
  }
  return mean;
}

// Time and bytes for each position, against the 16-lane kernel.
std::pair<double, double> kernel_weights(KernelKind kind, Number frobenius) {
  switch (kind) {
    case KernelKind::kunz16:
      return {1, 1};
    case KernelKind::bits128:
    case KernelKind::kunz32:
      return {2, 2};
    case KernelKind::bits256:
      return {4, 4};
    case KernelKind::general:
      break;
  }
  const double words = static_cast<double>(frobenius) / kWordBits;
  return {10 + words, 3 + words / 2};
}

}  // namespace

double RegionSize::cost_up_to(int genus) const { return cost * sum_up_to(by_genus, genus) / positions; }

RegionSize estimate_size(const Region& region) {
  constexpr double kBytesPerPosition = 1.5;
  constexpr double kBeyond = 2 * kHopelessCost;
  const Number frobenius = largest_frobenius(region);
  if (frobenius > kLargestBitsetFrobenius) return {{}, kBeyond, kBeyond, kBeyond};

  // Where the multiplicity is large, the part that a fixed width holds is often hopeless already.
  const bool is_wide = std::any_of(region.roots.begin(), region.roots.end(),
                                   [](const Position& root) { return root.multiplicity() > 32; });
  if (is_wide && frobenius > 255 && sum_up_to(sample(region, 255), INT_MAX) > kHopelessCost) {
    return {{}, kBeyond, kBeyond, kBeyond};
  }

  RegionSize size{sample(region, INT_MAX)};
  size.positions = sum_up_to(size.by_genus, INT_MAX);
  if (std::ssize(size.by_genus) > kDeepestSample) {
    // This deep, the multiplicity is small and the count grows as a power of the genus.
    Number genus = 0;
    for (const Position& root : region.roots) genus = std::max(genus, root.genus().value_or(frobenius));
    const double per_doubling = size.positions / sum_up_to(size.by_genus, kDeepestSample / 2);
    for (Number reached = kDeepestSample; reached * 3 / 2 < std::min<Number>(genus, region.max_genus);
         reached *= 2) {
      size.positions *= per_doubling;
    }
  }
  MemoryAccount unlimited;
  const KernelChoice choice = choose_kernel(region, unlimited, {});
  auto [time, bytes] = kernel_weights(choice.kind, frobenius);
  if (const std::optional<TrieRegion> trie = TrieRegion::of(choice.gaps)) {
    const bool is_narrow = trie->max_multiplicity <= NarrowNode::kWidth;
    size.speedup = time / (is_narrow ? 0.25 : 0.4);
    bytes = is_narrow ? 0.7 : 1.2;
  }
  size.cost = size.positions * time;
  size.memory_bytes = size.positions * bytes * kBytesPerPosition;
  return size;
}

}  // namespace sylver
