#include "base/machine/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <optional>
#include <queue>
#include <thread>
#include <utility>
#include <vector>

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include "base/machine/at_exit.hpp"

namespace sylver {
namespace {

/// The tasks of a graph that can start.
class ReadyTasks final : public TaskSource {
 public:
  ReadyTasks(std::size_t count, const Dependents& dependents, const std::function<void(std::size_t)>& body)
      : dependents_(dependents), body_(body), awaited_(count) {
    for (std::size_t task = 0; task < count; ++task) {
      for (const std::uint32_t later : dependents(task)) ++awaited_[later];
      if (awaited_[task] == 0) ready_.push(task);
    }
  }

  std::size_t ready() const override { return ready_.size(); }
  Run take() override {
    const std::size_t task = ready_.top();
    ready_.pop();
    return [this, task]() -> Finish {
      body_(task);
      return [this, task] { finish(task); };
    };
  }

 private:
  void finish(std::size_t task) {
    for (const std::uint32_t later : dependents_(task)) {
      if (--awaited_[later] == 0) ready_.push(later);
    }
  }

  const Dependents& dependents_;
  const std::function<void(std::size_t)>& body_;
  std::vector<std::uint32_t> awaited_;
  std::priority_queue<std::size_t, std::vector<std::size_t>, std::greater<>> ready_;
};

thread_local Scheduler* scheduler = nullptr;

}  // namespace

void with_scheduler(Scheduler& stand_in, const std::function<void()>& work) {
  scheduler = &stand_in;
  const AtExit leave([] { scheduler = nullptr; });
  work();
}

int available_cores() { return tbb::info::default_concurrency(); }

void with_threads(int threads, const std::function<void()>& work) {
  std::optional<tbb::global_control> more_threads_than_cores;
  if (threads > available_cores()) {
    more_threads_than_cores.emplace(tbb::global_control::max_allowed_parallelism, threads);
  }
  tbb::task_arena(threads).execute(work);
}

int worker_count() {
  return scheduler != nullptr ? scheduler->threads() : tbb::this_task_arena::max_concurrency();
}

int worker_index() { return std::max(tbb::this_task_arena::current_thread_index(), 0); }

// Indices are handed out one at a time and in order, so that callers can put their longest tasks first.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& body) {
  if (scheduler != nullptr && count > 1) return scheduler->run_loop(count, body);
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

// A thread leaves when no task is ready, and so is free to help with the inner loops of the others.
void parallel_tasks(TaskSource& tasks) {
  if (scheduler != nullptr) return scheduler->run_tasks(tasks);
  const auto most_workers = static_cast<std::size_t>(worker_count());
  if (most_workers == 1) {
    while (tasks.ready() > 0) {
      const TaskSource::Run run = tasks.take();
      const TaskSource::Finish finish = run();
      finish();
    }
    return;
  }

  std::mutex mutex;
  std::exception_ptr failure;
  std::size_t workers = 1;
  tbb::this_task_arena::isolate([&] {
    tbb::task_group_context context(tbb::task_group_context::isolated);
    tbb::task_group group(context);
    const std::function<void()> work = [&] {
      std::unique_lock lock(mutex);
      try {
        while (tasks.ready() > 0 && !failure) {
          const TaskSource::Run run = tasks.take();
          for (std::size_t more = std::min(tasks.ready(), most_workers - workers); more > 0;
               --more, ++workers)
            group.run(work);
          lock.unlock();
          const TaskSource::Finish finish = run();
          lock.lock();
          finish();
        }
      } catch (...) {
        if (!lock.owns_lock()) lock.lock();
        if (!failure) failure = std::current_exception();
      }
      --workers;
    };
    group.run_and_wait(work);
  });
  if (failure) std::rethrow_exception(failure);
}

void parallel_graph(std::size_t count, const Dependents& dependents,
                    const std::function<void(std::size_t)>& body) {
  if (count <= 1 || worker_count() == 1) return parallel_for_if(false, count, body);
  ReadyTasks tasks(count, dependents, body);
  parallel_tasks(tasks);
}

// Columns are handed out in order, so the one that a thread waits for is always being run.
void parallel_wavefront(std::size_t columns, std::size_t steps,
                        const std::function<void(std::size_t, std::size_t)>& body) {
  if (scheduler != nullptr) return scheduler->run_wavefront(columns, steps, body);
  // Each on a cache line of its own.
  struct alignas(64) Progress {
    std::atomic<std::size_t> steps = 0;
  };
  std::vector<Progress> done(columns);
  std::atomic<bool> has_failed = false;
  parallel_for(columns, [&](std::size_t column) {
    try {
      for (std::size_t step = 0; step < steps; ++step) {
        while (column > 0 && done[column - 1].steps <= step && !has_failed) std::this_thread::yield();
        if (has_failed) return;
        body(column, step);
        done[column].steps = step + 1;
      }
    } catch (...) {
      has_failed = true;
      throw;
    }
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
