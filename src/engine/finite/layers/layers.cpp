#include "engine/finite/layers/layers.hpp"

#include <algorithm>
#include <stdexcept>

#include "engine/finite/layers/kernels.hpp"

namespace sylver {
namespace {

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

std::vector<KernelKind> kernels_for(const Region& region) {
  if (largest_frobenius(region) > kLargestBitsetFrobenius) return {};
  MemoryAccount unlimited;
  return kernels_for_gaps(RegionGaps::of(region, unlimited));
}

KernelChoice choose_kernel(const Region& region, MemoryAccount& memory, const SweepMethod& method) {
  RegionGaps gaps = RegionGaps::of(region, memory);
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
