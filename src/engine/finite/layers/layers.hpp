// The layered sweep, which takes any region. layered_sweep.hpp has the method.
#pragma once

#include "engine/finite/sweep.hpp"

namespace sylver {

/// No lane of a Kunz vector exceeds this. It leaves room to count a few levels further within a byte.
inline constexpr int kLargestKunzLane = 250;

enum class KernelKind : std::uint8_t { kunz16, kunz32, bits128, bits256, general };

struct SweepMethod {
  /// By default, the fastest that fits.
  std::optional<KernelKind> kernel{};
  bool portable = false;
};

/// The layered sweep, on one of its kernels.
class KernelSweep : public Sweep {
 public:
  /// Estimates the number of positions of each genus, from one sample. Stops once they exceed `enough`.
  virtual std::vector<double> sample(double enough, int seed) const = 0;
};

/// The kernels that can hold the region, fastest first; none if it is too large for a bitset.
std::vector<KernelKind> kernels_for(const Region& region);

/// Throws LimitReached if no kernel can hold the region.
std::unique_ptr<KernelSweep> make_sweep(const Region& region, MemoryAccount& memory,
                                        const SweepMethod& method = {});

}  // namespace sylver
