#include "engine/finite/layers/kernels.hpp"
#include "engine/finite/layers/kunz_kernel.hpp"
#include "engine/finite/layers/layered_sweep.hpp"

namespace sylver {

std::unique_ptr<KernelSweep> make_kunz_sweep(const RegionGaps& region, MemoryAccount& memory, KernelKind kind,
                                             bool portable) {
  return with_instruction_set(portable, [&]<class Set>(Set) -> std::unique_ptr<KernelSweep> {
    if (kind == KernelKind::kunz16) return std::make_unique<LayeredSweep<KunzKernel<Set, 1>>>(region, memory);
    return std::make_unique<LayeredSweep<KunzKernel<Set, 2>>>(region, memory);
  });
}

}  // namespace sylver
