// Each family of kernels is compiled in a file of its own.
#pragma once

#include "engine/sweep/region_tree.hpp"
#include "engine/sweep/sweep.hpp"

namespace sylver {

std::unique_ptr<Sweep> make_kunz_sweep(const RegionGaps& region, MemoryAccount& memory, KernelKind kind,
                                       bool portable);
std::unique_ptr<Sweep> make_bitset_sweep(const RegionGaps& region, MemoryAccount& memory, KernelKind kind,
                                         bool portable);

}  // namespace sylver
