#include "engine/finite/sweep.hpp"

#include <fmt/format.h>

#include "base/machine/parallel.hpp"
#include "engine/finite/descent.hpp"
#include "engine/finite/sweep_reader.hpp"

namespace sylver {

using namespace finite;

/// Runs tasks until none is left, or the stream has to be saved or spilled, or a limit is reached.
class Sweep::Round final : public TaskSource {
 public:
  /// Those that are idle. One is made when a task finds none.
  using Runners = std::vector<std::shared_ptr<TaskRunner>>;

  Round(Sweep& sweep, const Budget& budget, Runners& runners, std::size_t most_running)
      : sweep_(sweep), budget_(budget), runners_(runners), most_running_(most_running) {}

  bool has_run_out_of_memory() const { return has_run_out_of_memory_; }

  std::size_t ready() const override {
    return is_ending_ ? 0 : std::min(sweep_.tasks_->ready(), most_running_ - running_);
  }

  Run take() override {
    ++running_;
    std::shared_ptr<TaskRunner> idle;
    if (!runners_.empty()) {
      idle = std::move(runners_.back());
      runners_.pop_back();
    }
    return [this, idle, task = sweep_.tasks_->take(), allowance = allowance()]() -> Finish {
      TaskResult result{task.promise, {task}};
      std::shared_ptr<TaskRunner> runner = idle;
      const Limit limit = limit_of([&] {
        if (!runner) runner = make_runner();
        result = runner->run(task, {allowance, [this] { return interruption(); }});
      });
      if (limit != Limit::none) has_run_out_of_memory_ = true;
      return [this, runner, limit, promise = task.promise, result = std::move(result)]() mutable {
        if (limit == Limit::none) runners_.push_back(runner);
        finish(promise, result);
      };
    };
  }

 private:
  // Small tasks give all threads something to do early on, but each costs a walk and ends in more promises.
  std::uint64_t allowance() const {
    constexpr std::uint64_t kLeast = 1 << 13;  // About 50 microseconds.
    constexpr std::uint64_t kMost = 1 << 23;
    constexpr std::uint64_t kTasksPerThread = 200;
    if (sweep_.method_.task_work) return *sweep_.method_.task_work;
    return most_running_ == 1 ? kMost
                              : std::clamp(sweep_.work_ / (kTasksPerThread * most_running_), kLeast, kMost);
  }

  std::unique_ptr<TaskRunner> make_runner() const {
    SweepTree& tree = *sweep_.tree_;
    return with_instructions(sweep_.method_.instructions, [&]<class Set>(Set) -> std::unique_ptr<TaskRunner> {
      return std::make_unique<Descent<Set>>(tree, sweep_.memory_, tree.stream.cache_bytes() / most_running_);
    });
  }

  Interruption interruption() const {
    if (budget_.is_over()) return Interruption::stop;
    const bool is_due = sweep_.state_ && sweep_.state_->is_due();
    return is_due || has_run_out_of_memory_ || sweep_.tree_->stream.is_crowded() ? Interruption::pause
                                                                                 : Interruption::none;
  }

  void finish(Link promise, TaskResult& result) {
    --running_;
    if (result.link != promise) {
      sweep_.tasks_->keep(promise, result.link);
      if (sweep_.state_) sweep_.unsaved_promises_.push_back(promise.target());
    }
    for (Task& task : result.left) sweep_.tasks_->add(std::move(task));
    sweep_.counts_ += result.counts;
    sweep_.work_ += result.work;
    is_ending_ = is_ending_ || interruption() != Interruption::none;
    report();
  }

  void report() const {
    if (!budget_.context().progress || sweep_.tasks_->is_empty()) return;
    const auto& share_done = sweep_.method_.share_done;
    budget_.report(fmt::format("sweeping, with {} P-positions so far", sweep_.counts_.p_positions),
                   share_done ? std::optional(share_done(sweep_.counts_)) : std::nullopt);
  }

  Sweep& sweep_;
  const Budget& budget_;
  Runners& runners_;
  std::size_t most_running_;
  std::size_t running_ = 0;
  bool is_ending_ = false;
  std::atomic<bool> has_run_out_of_memory_ = false;
};

Sweep::Sweep(const Region& region, MemoryAccount& memory, const SweepMethod& method)
    : memory_(memory), method_(method), readers_(worker_count()) {
  const RegionGaps gaps = RegionGaps::of(region, memory);
  description_ = gaps.description();
  tree_ = std::make_unique<SweepTree>(gaps, memory);
  if (method.stretch) tree_->stretch = *method.stretch;
  tasks_ = std::make_unique<TaskList>(tree_->promises);
  // 1 is a gap, and no move.
  tasks_->add({tree_->promises.make(), {2}});
}

Sweep::~Sweep() = default;

std::uint64_t Sweep::stream_bytes() const { return tree_->stream.bytes(); }

SweepReader& Sweep::reader() const {
  std::unique_ptr<SweepReader>& reader = readers_.at(worker_index());
  if (!reader) reader = SweepReader::make(*tree_, method_.instructions);
  return *reader;
}

bool Sweep::is_p(const Gaps& position) const { return reader().is_p(position); }

Sweep::WinningMoves Sweep::winning_moves(const Gaps& position, const Budget& budget) const {
  return reader().winning_moves(position, budget);
}

void Sweep::run(const Budget& budget) {
  if (Checkpoints* checkpoints = budget.context().checkpoints; checkpoints != nullptr && !state_) {
    state_ = checkpoints->open(description_);
    load(Budget(budget.context(), std::nullopt));
  }
  Stream& stream = tree_->stream;
  Round::Runners runners;
  auto most_running = static_cast<std::size_t>(worker_count());
  bool was_stuck = false;
  while (!tasks_->is_empty()) {
    if (most_running == 0 || stream.is_lost() || budget.is_over()) {
      save_if_due(true);
      budget.check();
      throw LimitReached(Limit::memory);
    }

    const SweepCounts before = counts_;
    Round round(*this, budget, runners, most_running);
    parallel_tasks(round);
    for (const std::shared_ptr<TaskRunner>& runner : runners) runner->close_chunk();
    if (tasks_->is_empty()) break;
    save_if_due(false);

    // A round is stuck if memory ran out before it got anywhere. The first time, all chunks go to the disk.
    // If the next round is stuck too, half of the threads give up their work space.
    const bool is_short = round.has_run_out_of_memory();
    const bool is_stuck = is_short && counts_ == before;
    if (is_stuck && was_stuck) most_running /= 2;
    was_stuck = is_stuck;
    if (is_short) runners.clear();
    if (most_running > 0 && (is_short || stream.is_crowded())) {
      while (stream.spill(budget) && (is_stuck || stream.is_crowded())) continue;
    }
  }
  budget.count(&WorkCounts::sweeps);
  budget.count(&WorkCounts::swept_p_positions, counts_.p_positions);
}

}  // namespace sylver
