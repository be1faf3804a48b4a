#pragma once

#include <chrono>

namespace sylver {

/// A steady clock that stands still while the process is suspended, as by SLURM's preemption or Ctrl-Z. It
/// takes a long gap between two readings, in which the process used no processor, for a suspension. So
/// whoever waits for something must keep reading it.
struct RunningClock {
  using duration = std::chrono::nanoseconds;
  using time_point = std::chrono::time_point<RunningClock, duration>;

  /// Any thread may call.
  static time_point now();
};

}  // namespace sylver
