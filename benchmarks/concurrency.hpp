#pragma once

#include <chrono>
#include <functional>

namespace sylver {

/// How much of some work could be shared between threads.
struct Concurrency {
  std::chrono::duration<double> total{};
  /// Outside every parallel loop that has more than one index.
  std::chrono::duration<double> serial{};
  /// The time that it would take if each loop ran its indices in order on `threads` threads, at no other
  /// cost.
  std::chrono::duration<double> on_threads{};
};

/// Runs `work` on the calling thread alone, cut up as it would be for `threads` threads.
Concurrency measure_concurrency(int threads, const std::function<void()>& work);

}  // namespace sylver
