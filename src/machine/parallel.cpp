#include "machine/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <map>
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

  // Plays the tasks out on `threads` threads. Each runs at once and is timed, but finishes only when the
  // played clock gets there. It has helpers for its inner loops if that many threads are idle when it starts.
  void run_tasks(TaskSource& tasks) {
    constexpr std::size_t kWithHelpers = 4;
    const std::size_t available = idle_threads_;
    const Seconds saved_before = saved;
    const Seconds shared_before = shared;
    std::multimap<Seconds, std::pair<TaskSource::Finish, std::size_t>> running;
    Seconds now{};
    Seconds sum{};
    for (std::size_t idle = available; tasks.ready() > 0 || !running.empty();) {
      while (idle > 0 && tasks.ready() > 0) {
        const TaskSource::Run run = tasks.take();
        idle_threads_ = idle >= tasks.ready() + kWithHelpers ? kWithHelpers : 1;
        saved = {};
        TaskSource::Finish finish;
        const Seconds spent = time([&] { finish = run(); });
        const std::size_t used = saved > Seconds() ? idle_threads_ : 1;
        running.emplace(now + spent - saved, std::pair(std::move(finish), used));
        sum += spent;
        idle -= used;
      }
      const auto first = running.extract(running.begin());
      now = first.key();
      first.mapped().first();
      idle += first.mapped().second;
    }
    idle_threads_ = available;
    saved = saved_before + sum - now;
    shared = shared_before + sum;
  }

  void run_wavefront(std::size_t columns, std::size_t steps,
                     const std::function<void(std::size_t, std::size_t)>& body) {
    std::vector<Seconds> ends_of_threads(idle_threads_);
    std::vector<Seconds> ends_of_steps(steps);
    Seconds sum{};
    for (std::size_t column = 0; column < columns; ++column) {
      Seconds& now = *std::ranges::min_element(ends_of_threads);
      for (std::size_t step = 0; step < steps; ++step) {
        const Seconds spent = time([&] { body(column, step); });
        ends_of_steps[step] = now = std::max(now, ends_of_steps[step]) + spent;
        sum += spent;
      }
    }
    saved += sum - std::ranges::max(ends_of_threads);
    shared += sum;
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

// A thread leaves when no task is ready, and so is free to help with the inner loops of the others.
void parallel_tasks(TaskSource& tasks) {
  if (meter != nullptr) return meter->run_tasks(tasks);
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
  if (meter != nullptr) return meter->run_wavefront(columns, steps, body);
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
