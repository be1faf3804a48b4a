// Each family of kernels is compiled in a file of its own.
#pragma once

#include "engine/finite/layers/layers.hpp"
#include "engine/finite/layers/region_tree.hpp"

namespace sylver {

struct KernelChoice {
  RegionGaps gaps;
  KernelKind kind;
};

/// Throws LimitReached if no kernel can hold the region.
KernelChoice choose_kernel(const Region& region, MemoryAccount& memory, const SweepMethod& method);

std::unique_ptr<KernelSweep> make_kunz_sweep(const RegionGaps& region, MemoryAccount& memory, KernelKind kind,
                                             bool portable);
std::unique_ptr<KernelSweep> make_bitset_sweep(const RegionGaps& region, MemoryAccount& memory,
                                               KernelKind kind, bool portable);

}  // namespace sylver
