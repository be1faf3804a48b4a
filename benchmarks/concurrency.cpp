#include "concurrency.hpp"

#include <algorithm>
#include <map>
#include <vector>

#include "base/machine/parallel.hpp"

namespace sylver {
namespace {

/// Times the loops of one thread. An inner loop may have the threads that its outer loop leaves idle.
class Meter final : public Scheduler {
 public:
  using Seconds = std::chrono::duration<double>;

  explicit Meter(int all_threads) : threads_(all_threads), idle_threads_(all_threads) {}

  static Seconds time(const std::function<void()>& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::steady_clock::now() - start;
  }

  int threads() const override { return threads_; }

  void run_loop(std::size_t count, const std::function<void(std::size_t)>& body) override {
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
  void run_tasks(TaskSource& tasks) override {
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
                     const std::function<void(std::size_t, std::size_t)>& body) override {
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

  Seconds shared{};
  Seconds saved{};

 private:
  int threads_;
  std::size_t idle_threads_;
};

}  // namespace

Concurrency measure_concurrency(int threads, const std::function<void()>& work) {
  Meter meter(threads);
  const auto total = Meter::time([&] { with_scheduler(meter, work); });
  return {total, total - meter.shared, total - meter.saved};
}

}  // namespace sylver
