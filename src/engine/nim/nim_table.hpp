// Nim values. A mex needs the value of every option, so unlike the sweep this stores every position of a
// region: 20 to 60 bytes each, where the sweep needs about one.
#pragma once

#include "engine/finite/layers/layers.hpp"

namespace sylver {

class NimTable {
 public:
  virtual ~NimTable() = default;
  /// Throws LimitReached or Stopped.
  virtual void run(const Budget& budget) = 0;
  /// Absent for a position of the region that run() did not reach.
  virtual std::optional<Number> value(const Gaps& position) const = 0;
};

/// Throws as make_sweep() does.
std::unique_ptr<NimTable> make_nim_table(const Region& region, MemoryAccount& memory,
                                         const SweepMethod& method = {});

}  // namespace sylver
