#include "engine/finite/layers/bitset_kernel.hpp"
#include "engine/finite/layers/kernels.hpp"
#include "engine/finite/layers/layered_sweep.hpp"
#include "machine/instruction_set.hpp"

namespace sylver {

std::unique_ptr<KernelSweep> make_bitset_sweep(const RegionGaps& region, MemoryAccount& memory,
                                               KernelKind kind, bool portable) {
  if (kind == KernelKind::general)
    return std::make_unique<LayeredSweep<BitsetKernel<Portable, kAnyWidth>>>(region, memory);
  return with_instruction_set(portable, [&]<class Set>(Set) -> std::unique_ptr<KernelSweep> {
    if (kind == KernelKind::bits128)
      return std::make_unique<LayeredSweep<BitsetKernel<Set, 2>>>(region, memory);
    return std::make_unique<LayeredSweep<BitsetKernel<Set, 4>>>(region, memory);
  });
}

}  // namespace sylver
