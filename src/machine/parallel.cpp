#include "machine/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <optional>
#include <vector>

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

namespace sylver {
namespace {

/// Times the loops of one thread. An inner loop may have the threads that its outer loop leaves idle.
class Meter {
 public:
  using Seconds = std::chrono::duration<double>;

  explicit Meter(int all_threads) : threads(all_threads), idle_threads_(all_threads) {}

  static Seconds time(const std::function<void()>& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::steady_clock::now() - start;
  }

  void run_loop(std::size_t count, const std::function<void(std::size_t)>& body) {
    const std::size_t available = idle_threads_;
    const Seconds saved_before = saved;
    const Seconds shared_before = shared;
    idle_threads_ = std::max<std::size_t>(available / count, 1);
    std::vector<Seconds> loads(available);
    Seconds sum{};
    for (std::size_t index = 0; index < count; ++index) {
      saved = {};
      const Seconds spent = time([&] { body(index); });
      sum += spent;
      *std::min_element(loads.begin(), loads.end()) += spent - saved;
    }
    idle_threads_ = available;
    saved = saved_before + sum - *std::max_element(loads.begin(), loads.end());
    shared = shared_before + sum;
  }

  int threads;
  Seconds shared{};
  Seconds saved{};

 private:
  std::size_t idle_threads_;
};

thread_local Meter* meter = nullptr;

}  // namespace

Concurrency measure_concurrency(int threads, const std::function<void()>& work) {
  Meter own(threads);
  meter = &own;
  const auto total = Meter::time([&] {
    try {
      work();
    } catch (...) {
      meter = nullptr;
      throw;
    }
  });
  meter = nullptr;
  return {total, total - own.shared, total - own.saved};
}

int available_cores() { return tbb::info::default_concurrency(); }

void with_threads(int threads, const std::function<void()>& work) {
  std::optional<tbb::global_control> more_threads_than_cores;
  if (threads > available_cores()) {
    more_threads_than_cores.emplace(tbb::global_control::max_allowed_parallelism, threads);
  }
  tbb::task_arena(threads).execute(work);
}

int worker_count() { return meter != nullptr ? meter->threads : tbb::this_task_arena::max_concurrency(); }

int worker_index() { return std::max(tbb::this_task_arena::current_thread_index(), 0); }

// Indices are handed out one at a time and in order, so that callers can put their longest tasks first.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& body) {
  if (meter != nullptr && count > 1) return meter->run_loop(count, body);
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    try {
      for (std::size_t index = next++; index < count; index = next++) body(index);
    } catch (...) {
      next = count;
      throw;
    }
  };
  const std::size_t workers = std::min<std::size_t>(count, worker_count());
  if (workers <= 1) return work();
  tbb::this_task_arena::isolate([&] {
    // A context of its own: an outer loop's failure must not make this one skip indices in silence.
    tbb::task_group_context context(tbb::task_group_context::isolated);
    tbb::task_group group(context);
    for (std::size_t helper = 1; helper < workers; ++helper) group.run(work);
    group.run_and_wait(work);
  });
}

void parallel_for_if(bool is_worth_sharing, std::size_t count, const std::function<void(std::size_t)>& body) {
  if (is_worth_sharing) return parallel_for(count, body);
  for (std::size_t index = 0; index < count; ++index) body(index);
}

void parallel_blocks(std::size_t count, std::size_t block,
                     const std::function<void(std::size_t, std::size_t)>& body) {
  parallel_for((count + block - 1) / block,
               [&](std::size_t index) { body(index * block, std::min(count, (index + 1) * block)); });
}

}  // namespace sylver
