#pragma once

#include "engine/finite/region.hpp"

namespace sylver {

/// No lane of a Kunz vector exceeds this. It leaves room to count a few levels further within a byte.
inline constexpr int kLargestKunzLane = 250;

enum class KernelKind : std::uint8_t { kunz16, kunz32, bits128, general };

struct KernelChoice {
  /// By default, the fastest that holds the region.
  std::optional<KernelKind> kind{};
  bool portable = false;
};

/// The kernels that can hold the region, fastest first.
std::vector<KernelKind> kernels_for(const RegionGaps& region);
KernelKind kernel_for(const RegionGaps& region, const KernelChoice& choice);

}  // namespace sylver
