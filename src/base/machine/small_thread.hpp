#pragma once

#include <functional>

#include <pthread.h>

namespace sylver {

/// A thread for a light task. A std::thread takes a stack of 8 MiB, which `ulimit -d` and `ulimit -v` would
/// take from the searches.
class SmallThread {
 public:
  /// If the system allows no more threads, `work` is never run.
  explicit SmallThread(std::function<void()> work);
  SmallThread(const SmallThread&) = delete;
  SmallThread& operator=(const SmallThread&) = delete;
  /// Waits for `work` to return.
  ~SmallThread();

  bool has_started() const { return has_started_; }

 private:
  std::function<void()> work_;
  pthread_t thread_{};
  bool has_started_ = false;
};

/// How many of `wanted` further threads the system lets us have at once. It starts them to see, since the
/// limits (`ulimit -u`, a cgroup's pids.max) count other processes too, and cannot all be read.
int threads_that_start(int wanted);

}  // namespace sylver
