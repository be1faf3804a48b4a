#include "engine/finite/sweep.hpp"

#include <fmt/format.h>

#include "engine/finite/descent.hpp"
#include "engine/finite/sweep_reader.hpp"
#include "machine/parallel.hpp"

namespace sylver {

using namespace finite;

/// Runs tasks until none is left, or the stream has to be saved or spilled, or a limit is reached.
class Sweep::Round final : public TaskSource {
 public:
  /// One for each thread, made when it is first needed.
  using Runners = std::vector<std::unique_ptr<TaskRunner>>;

  Round(Sweep& sweep, const Budget& budget, Runners& runners, std::size_t most_running)
      : sweep_(sweep), budget_(budget), runners_(runners), most_running_(most_running) {}

  bool has_run_out_of_memory() const { return has_run_out_of_memory_; }

  std::size_t ready() const override {
    return is_ending_ ? 0 : std::min(sweep_.tasks_->ready(), most_running_ - running_);
  }

  Run take() override {
    ++running_;
    return [this, task = sweep_.tasks_->take(), allowance = allowance()]() -> Finish {
      TaskResult result{task.promise, {task}};
      std::unique_ptr<TaskRunner>& runner = runners_[worker_index()];
      const Limit limit = limit_of([&] {
        if (!runner) runner = make_runner();
        result = runner->run(task, {allowance, [this] { return interruption(); }});
      });
      if (limit != Limit::none) {
        has_run_out_of_memory_ = true;
        runner.reset();
      }
      return
          [this, promise = task.promise, result = std::move(result)]() mutable { finish(promise, result); };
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
    load();
  }
  Stream& stream = tree_->stream;
  Round::Runners runners(worker_count());
  std::size_t most_running = runners.size();
  bool has_just_failed = false;
  while (!tasks_->is_empty()) {
    budget.check();
    const SweepCounts before = counts_;
    Round round(*this, budget, runners, most_running);
    parallel_tasks(round);
    for (const std::unique_ptr<TaskRunner>& runner : runners) {
      if (runner) runner->close_chunk();
    }
    if (tasks_->is_empty()) break;

    // What is short of memory first gets the room of the chunks, and then that of the other threads.
    const bool has_failed = round.has_run_out_of_memory() && counts_ == before;
    if (std::exchange(has_just_failed, has_failed) && has_failed) most_running /= 2;
    if (round.has_run_out_of_memory()) std::ranges::fill(runners, nullptr);
    if (state_ && !stream.is_lost() && (state_->is_due() || most_running == 0 || budget.is_over())) save();
    if (most_running > 0 && (round.has_run_out_of_memory() || stream.is_crowded())) {
      while (stream.spill() && (has_failed || stream.is_crowded())) continue;
    }
    if (most_running == 0 || stream.is_lost()) throw LimitReached(Limit::memory);
  }
}

}  // namespace sylver
