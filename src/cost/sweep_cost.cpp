#include "cost/sweep_cost.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "engine/finite/layers/kernels.hpp"
#include "engine/finite/trie/tree_path.hpp"
#include "engine/finite/trie/trie_node.hpp"
#include "machine/parallel.hpp"

namespace sylver {
namespace {

constexpr int kDeepestSample = 512;
constexpr double kHopelessPositions = kHopelessSeconds / rate::kLayers.core_seconds;

double sum_up_to(const std::vector<double>& by_genus, int genus) {
  return std::accumulate(by_genus.begin(),
                         by_genus.begin() + std::min(Number{genus} + 1, std::ssize(by_genus)), 0.0);
}

std::vector<double> sample(Region region, int max_frobenius) {
  region.max_genus = std::min(region.max_genus, kDeepestSample);
  region.max_frobenius = std::min(region.max_frobenius, max_frobenius);
  MemoryAccount unlimited;
  const std::unique_ptr<KernelSweep> sweep = make_sweep(region, unlimited);
  std::vector<double> mean = sweep->sample(kHopelessPositions, 0);
  // More samples are worth their time where the sweep itself takes a second or more.
  const double positions = sum_up_to(mean, INT_MAX);
  const int samples =
      positions > 3e6 && positions < kHopelessPositions / 100 && mean.size() < kDeepestSample ? 12 : 1;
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

double RegionSize::share_up_to(int genus) const { return sum_up_to(by_genus, genus) / positions; }

// With the multiplicity m and every number from 2m on, any set of the numbers between makes a semigroup.
double least_sweep_seconds(const Position& position) {
  if (!fits_bitset(position)) return kHopeless.core_seconds;
  const Number multiplicity = position.multiplicity();
  const Number gaps = multiplicity - std::ranges::count_if(position.generators(), [&](Number number) {
                        return number < 2 * multiplicity;
                      });
  return std::min(std::exp2(static_cast<double>(gaps)) * rate::kNarrowTrie.core_seconds / 3,
                  kHopeless.core_seconds);
}

RegionSize estimate_size(const Region& region) {
  RegionSize beyond{.positions = 2 * kHopelessPositions};
  const Number frobenius = largest_frobenius(region);
  const auto is_hopeless = [](const Position& root) {
    return root.is_finite() && least_sweep_seconds(root) > kHopelessSeconds;
  };
  const bool is_bounded = region.max_genus < INT_MAX || region.max_frobenius < INT_MAX;
  if (frobenius > kLargestBitsetFrobenius || (!is_bounded && std::ranges::any_of(region.roots, is_hopeless)))
    return beyond;

  // Where the multiplicity is large, the part that a fixed width holds is often hopeless already.
  const bool is_wide = std::any_of(region.roots.begin(), region.roots.end(),
                                   [](const Position& root) { return root.multiplicity() > 32; });
  if (is_wide && frobenius > 255 && sum_up_to(sample(region, 255), INT_MAX) > kHopelessPositions)
    return beyond;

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
  const auto [time, bytes] = kernel_weights(choice.kind, frobenius);
  size.sweep = size.at({time * rate::kLayers.core_seconds, bytes * rate::kLayers.memory_bytes});
  size.layered_seconds = size.sweep.core_seconds;
  if (TrieRegion::can_hold(choice.gaps)) {
    const Cost full = std::min(choice.gaps.modulus, choice.gaps.max_genus + 1) <= NarrowNode::kWidth
                          ? rate::kNarrowTrie
                          : rate::kWideTrie;
    const double share =
        std::clamp(std::sqrt(rate::kGenusOfFullRate / std::max(choice.gaps.max_genus, 1)), 1.0 / 3, 1.0);
    size.sweep = size.at({share * full.core_seconds, share * full.memory_bytes});
  }
  // Sampling has stopped short.
  if (size.positions > kHopelessPositions) size.sweep = kHopeless;
  return size;
}

}  // namespace sylver
