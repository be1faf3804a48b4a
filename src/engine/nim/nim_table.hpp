// Nim values. A mex needs the value of every option, so unlike the sweep this stores every position of a
// region: 20 to 60 bytes each, where the sweep needs a small part of one.
#pragma once

#include "engine/tree/kernel_choice.hpp"

namespace sylver {

class NimTable {
 public:
  virtual ~NimTable() = default;
  /// Throws LimitReached or Stopped.
  virtual void run(const Budget& budget) = 0;
  /// Absent for a position of the region that run() did not reach.
  virtual std::optional<Number> value(const Gaps& position) const = 0;
};

/// Throws LimitReached if the region is too large.
std::unique_ptr<NimTable> make_nim_table(const Region& region, MemoryAccount& memory,
                                         const KernelChoice& choice = {});

}  // namespace sylver
