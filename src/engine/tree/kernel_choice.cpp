#include "engine/tree/kernel_choice.hpp"

#include <algorithm>
#include <stdexcept>

namespace sylver {

std::vector<KernelKind> kernels_for(const RegionGaps& region) {
  const bool lanes_fit = region.max_frobenius / region.modulus < kLargestKunzLane;
  std::vector<KernelKind> kinds;
  if (lanes_fit && region.modulus <= 16) kinds.push_back(KernelKind::kunz16);
  if (region.max_frobenius < 128) kinds.push_back(KernelKind::bits128);
  if (lanes_fit && region.modulus <= 32) kinds.push_back(KernelKind::kunz32);
  kinds.push_back(KernelKind::general);
  return kinds;
}

KernelKind kernel_for(const RegionGaps& region, const KernelChoice& choice) {
  const std::vector<KernelKind> kinds = kernels_for(region);
  const KernelKind kind = choice.kind.value_or(kinds.front());
  if (std::ranges::find(kinds, kind) == kinds.end())
    throw std::invalid_argument("the kernel cannot hold the region");
  return kind;
}

}  // namespace sylver
