// A kernel is a form of a finite position in which a move takes a few instructions. Nim values, estimates and
// proofs are written once, over any kernel.
#pragma once

#include "engine/finite/region.hpp"
#include "engine/tree/bitset_kernel.hpp"
#include "engine/tree/kernel_choice.hpp"
#include "engine/tree/kunz_kernel.hpp"

namespace sylver {

/// Calls `use` with the type of a kernel that holds the region.
template <class Use>
auto with_kernel(const RegionGaps& region, const KernelChoice& choice, Use&& use) {
  const KernelKind kind = kernel_for(region, choice);
  if (kind == KernelKind::bits128) return use(std::type_identity<BitsetKernel<Portable, 2>>());
  if (kind == KernelKind::general) return use(std::type_identity<BitsetKernel<Portable, kAnyWidth>>());
  return with_instruction_set(choice.portable, [&]<class Set>(Set) {
    return kind == KernelKind::kunz16 ? use(std::type_identity<KunzKernel<Set, 1>>())
                                      : use(std::type_identity<KunzKernel<Set, 2>>());
  });
}

}  // namespace sylver
