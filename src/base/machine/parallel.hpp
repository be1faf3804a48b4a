// The one door to oneTBB.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>

namespace sylver {

/// The cores of the affinity mask.
int available_cores();

/// Runs `work` with `threads` threads at its disposal, even if there are fewer cores.
void with_threads(int threads, const std::function<void()>& work);

int worker_count();
/// Below worker_count(), and different for threads that run at the same time.
int worker_index();

/// Calls `body` for each index below `count`. While it waits, the calling thread takes up no outside work,
/// so state kept by worker_index() stays its own. The first exception cancels the rest and is rethrown.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& body);

/// The same, but on the calling thread alone unless `is_worth_sharing`.
void parallel_for_if(bool is_worth_sharing, std::size_t count, const std::function<void(std::size_t)>& body);

/// Tasks that make other tasks. Its functions are called by one thread at a time.
class TaskSource {
 public:
  /// Called once a task has run, again by one thread at a time.
  using Finish = std::function<void()>;
  /// Runs beside others.
  using Run = std::function<Finish()>;

  virtual ~TaskSource() = default;
  /// How many tasks could start now.
  virtual std::size_t ready() const = 0;
  virtual Run take() = 0;
};
/// Runs tasks until none is ready and none is running. Otherwise like parallel_for().
void parallel_tasks(TaskSource& tasks);

/// The later tasks that wait for a task.
using Dependents = std::function<std::span<const std::uint32_t>(std::size_t task)>;
/// Like parallel_for(), but a task starts only once all that it waits for are done. Of those that can, the
/// first starts.
void parallel_graph(std::size_t count, const Dependents& dependents,
                    const std::function<void(std::size_t)>& body);

/// Calls `body` for each step of each column. One thread takes a column through all its steps, and each step
/// waits for the same step of the column before. Otherwise like parallel_for().
void parallel_wavefront(std::size_t columns, std::size_t steps,
                        const std::function<void(std::size_t column, std::size_t step)>& body);

/// The same as parallel_for(), for consecutive blocks [begin, end) of at most `block` indices.
void parallel_blocks(std::size_t count, std::size_t block,
                     const std::function<void(std::size_t begin, std::size_t end)>& body);

/// Stands in for the threads, so that a benchmark can play out more than the machine has.
class Scheduler {
 public:
  virtual ~Scheduler() = default;
  virtual int threads() const = 0;
  virtual void run_loop(std::size_t count, const std::function<void(std::size_t)>& body) = 0;
  virtual void run_tasks(TaskSource& tasks) = 0;
  virtual void run_wavefront(std::size_t columns, std::size_t steps,
                             const std::function<void(std::size_t, std::size_t)>& body) = 0;
};
void with_scheduler(Scheduler& stand_in, const std::function<void()>& work);

}  // namespace sylver
