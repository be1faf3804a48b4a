#include "engine/sweep/sweep.hpp"

#include <algorithm>
#include <stdexcept>

#include "engine/sweep/kernels.hpp"

namespace sylver {
namespace {

// A position of genus g has no gap above 2g - 1.
Number frobenius_bound(const Region& region, const Position& root) {
  return std::min(
      {root.frobenius().value_or(INT_MAX), Number{region.max_frobenius}, 2 * Number{region.max_genus} - 1});
}

RegionGaps gaps_of_region(const Region& region) {
  std::vector<const Position*> roots;
  for (const Position& root : region.roots) roots.push_back(&root);
  std::sort(roots.begin(), roots.end(), [](const Position* a, const Position* b) { return *a < *b; });
  roots.erase(
      std::unique(roots.begin(), roots.end(), [](const Position* a, const Position* b) { return *a == *b; }),
      roots.end());

  RegionGaps result;
  Gaps hull = Gaps::with_width(static_cast<int>(largest_frobenius(region)) + 2);
  hull.set(1);
  for (const Position* root : roots) {
    result.roots.push_back(gaps_up_to(*root, static_cast<int>(frobenius_bound(region, *root))));
    result.max_genus = std::max(result.max_genus, std::min(region.max_genus, result.roots.back().count()));
    hull |= Gaps::copy_of(result.roots.back(), hull.width());
  }
  result.modulus = (~hull).above(0).lowest();
  result.max_frobenius = hull.highest();
  return result;
}

std::vector<KernelKind> kernels_for_gaps(const RegionGaps& region) {
  const bool lanes_fit = region.max_frobenius / region.modulus < kLargestKunzLane;
  std::vector<KernelKind> kinds;
  if (lanes_fit && region.modulus <= 16) kinds.push_back(KernelKind::kunz16);
  if (region.max_frobenius < 128) kinds.push_back(KernelKind::bits128);
  if (lanes_fit && region.modulus <= 32) kinds.push_back(KernelKind::kunz32);
  if (region.max_frobenius < 256) kinds.push_back(KernelKind::bits256);
  kinds.push_back(KernelKind::general);
  return kinds;
}

}  // namespace

// {2,3} is the least region that a kernel is built for.
Number largest_frobenius(const Region& region) {
  Number largest = 1;
  for (const Position& root : region.roots) largest = std::max(largest, frobenius_bound(region, root));
  return largest;
}

std::vector<KernelKind> kernels_for(const Region& region) {
  if (largest_frobenius(region) > kLargestBitsetFrobenius) return {};
  return kernels_for_gaps(gaps_of_region(region));
}

KernelChoice choose_kernel(const Region& region, MemoryAccount& memory, const SweepMethod& method) {
  if (region.roots.empty()) throw std::invalid_argument("a region needs a root");
  if (largest_frobenius(region) > kLargestBitsetFrobenius) throw LimitReached(Limit::size);
  const Reservation for_roots(memory, region.roots.size() * largest_frobenius(region) / 4);
  RegionGaps gaps = gaps_of_region(region);
  const std::vector<KernelKind> kinds = kernels_for_gaps(gaps);
  const KernelKind kind = method.kernel.value_or(kinds.front());
  if (std::find(kinds.begin(), kinds.end(), kind) == kinds.end()) {
    throw std::invalid_argument("the kernel cannot hold the region");
  }
  return {std::move(gaps), kind};
}

std::unique_ptr<KernelSweep> make_sweep(const Region& region, MemoryAccount& memory,
                                        const SweepMethod& method) {
  const auto [gaps, kind] = choose_kernel(region, memory, method);
  const bool is_kunz = kind == KernelKind::kunz16 || kind == KernelKind::kunz32;
  return (is_kunz ? make_kunz_sweep : make_bitset_sweep)(gaps, memory, kind, method.portable);
}

}  // namespace sylver
