#include "engine/finite/trie/trie_sweep.hpp"

#include <cassert>
#include <utility>

#include <fmt/format.h>

#include "engine/finite/trie/trie.hpp"
#include "engine/finite/trie/trie_task.hpp"
#include "machine/instruction_set.hpp"
#include "machine/parallel.hpp"
#include "sylver/error.hpp"

namespace sylver {
namespace {

template <class Node>
class TrieSweep final : public Sweep {
 public:
  TrieSweep(RegionGaps gaps, TrieRegion region, MemoryAccount& memory, const TrieMethod& method)
      : gaps_(std::move(gaps)),
        region_(std::move(region)),
        portable_(method.portable),
        memory_(memory),
        store_(memory, method.most_nodes),
        lists_(memory),
        // A walk visits up to about a third of its region.
        expected_visits_(method.expected_positions / 3) {}

  void run(const Budget& budget) override {
    descents_.resize(worker_count());
    if (Checkpoints* checkpoints = budget.context().checkpoints)
      state_ = checkpoints->open(kTrieState + gaps_.description());
    // In a census each step of the margin doubles the last tasks, so the small first genera must not widen
    // it.
    if (region_.is_cut_by_genus && region_.max_genus > 24) allow_task_size(expected_visits_ / 1500);
    start();
    const auto read = [&](StateInput& in) { resume(in); };
    if (state_) state_->load(read, read);
    if (!tasks_.empty()) budget.check();
    while (!tasks_.empty()) {
      if (run_tasks(budget)) end_genus();
      if (!must_pause(budget)) continue;
      save();
      if (!tasks_.empty()) budget.check();
    }
  }

  void discard_saved_state() override {
    if (state_) state_->discard();
  }

  void save_finished(bool now) override {
    if (tasks_.empty() && !unsaved_.empty() && (now || state_->is_due())) save();
  }

  int decided_genus() const override {
    return tasks_.empty() && genus_ > 0 ? region_.max_genus : std::max(genus_ - 1, 0);
  }

  SweepCounts counts() const override {
    SweepCounts counts{.visited = static_cast<std::uint64_t>(visited_)};
    for (int genus = 1; genus <= decided_genus(); ++genus) counts.p_positions += p_position_count(genus);
    return counts;
  }

  std::int64_t p_position_count(int genus) const override {
    std::int64_t count = 0;
    for (const auto& descent : descents_) count += descent ? descent->p_positions[genus] : 0;
    return count;
  }

  bool is_p(const Gaps& position) const override {
    assert(position.count() <= decided_genus());
    return trie().is_p(position);
  }

  std::vector<Number> winning_moves(const Gaps& position, const Budget& /*budget*/) const override {
    return trie().winning_moves(position, portable_);
  }

  void for_each_p_position(int genus, const std::function<void(const Gaps&)>& visit) const override {
    trie().for_each_p_position(genus, gaps_.max_frobenius, visit);
  }

 private:
  using Task = TrieTask<Node>;
  using Result = TaskResult<Node>;
  static constexpr std::int64_t kEndOfGenus = -1;
  static constexpr std::size_t kMostBlocks = 4096;

  Trie<Node> trie() const { return {store_, naturals_}; }

  Descent<Node>& own_descent() {
    std::unique_ptr<Descent<Node>>& descent = descents_[worker_index()];
    if (!descent) descent = std::make_unique<Descent<Node>>(region_, store_, memory_);
    return *descent;
  }

  // The naturals are no image, since 1 is no move: a node with no child beyond its cursor is dropped.
  void start() {
    if (region_.max_genus == 0) return;
    Descent<Node>& descent = own_descent();
    typename Descent<Node>::Brood brood;
    descent.reserve(brood, descent.path.naturals(), 0);
    naturals_ = descent.finish(descent.path.naturals(), false, brood);
    groups_.push_back({{descent.path, descent.path.naturals(), naturals_, {}, 1}});
    begin_genus();
  }

  bool must_pause(const Budget& budget) const { return budget.is_over() || (state_ && state_->is_due()); }

  // A task cannot be stopped, so it must stay short.
  void allow_task_size(double visits) {
    constexpr double kLargestTaskSize = 5e5;
    task_size_ =
        std::max(task_size_, static_cast<std::int64_t>(std::min(visits / worker_count(), kLargestTaskSize)));
  }

  void report(const Budget& budget) {
    if (visited_ < 5'000'000) return;
    std::optional<double> share;
    if (expected_visits_ > 0) share = std::min(static_cast<double>(visited_) / expected_visits_, 0.99);
    budget.report(fmt::format("sweeping genus {} of {}", genus_, region_.max_genus), share);
  }

  // Returns false if it pauses before all tasks of the genus are done.
  bool run_tasks(const Budget& budget) {
    report(budget);
    std::vector<std::size_t> open;
    for (std::size_t index = 0; index < tasks_.size(); ++index) {
      if (results_[index].margin < 0) open.push_back(index);
    }
    std::atomic<bool> is_paused = false;
    const std::size_t block = 1 + open.size() / kMostBlocks;
    const Limit limit = limit_of([&] {
      parallel_blocks(open.size(), block, [&](std::size_t begin, std::size_t end) {
        // Some tasks are done whatever happens, so that there is progress between any two saves.
        constexpr std::size_t kBlocksBeforePause = 16;
        if (is_paused || (begin >= kBlocksBeforePause * block && must_pause(budget)))
          return is_paused.store(true);
        for (std::size_t at = begin; at < end; ++at) decide(open[at]);
      });
    });
    for (const std::size_t index : open) {
      if (state_ && results_[index].margin >= 0)
        note({static_cast<std::int64_t>(index), results_[index].margin, results_[index].visited},
             std::exchange(results_[index].record, {}).words());
    }
    // The tasks that are done serve a run with more memory.
    if (limit == Limit::memory) save();
    if (limit != Limit::none) throw LimitReached(limit);
    return !is_paused;
  }

  // A task that proves far too large is begun again with a wider margin.
  void decide(std::size_t index) {
    constexpr std::int64_t kTolerance = 16;
    Descent<Node>& descent = own_descent();
    thread_local std::vector<std::int64_t> counted_before;
    counted_before = descent.p_positions;
    for (int margin = margin_;;) {
      Result result{.margin = margin};
      descent.allowance = kTolerance * task_size_;
      try {
        with_instruction_set(portable_, [&]<class Set>(Set) {
          run_task<Set>(*tasks_[index], store_, descent, state_ ? Recording::write : Recording::off, result);
        });
        result.visited = kTolerance * task_size_ - descent.allowance;
        return keep(index, std::move(result));
      } catch (const typename Descent<Node>::Exhausted&) {
        margin += 4;
      } catch (const typename Descent<Node>::OutOfRoom&) {
      }
      descent.p_positions = counted_before;
    }
  }

  void keep(std::size_t index, Result result) {
    std::size_t bytes = 0;
    for (const Task& task : result.further) bytes += task.bytes();
    if (bytes > 0) lists_.add(bytes);
    results_[index] = std::move(result);
  }

  void begin_genus() {
    tasks_.clear();
    for (const std::vector<Task>& group : groups_) {
      for (const Task& task : group) tasks_.push_back(&task);
    }
    results_ = std::vector<Result>(tasks_.size());
    task_bytes_ = lists_.bytes();
    ++genus_;
  }

  // The margin widens while the largest task is more than a small share of its genus.
  void end_genus() {
    parallel_blocks(groups_.size(), 1024, [&](std::size_t begin, std::size_t end) {
      for (std::size_t index = begin; index < end; ++index) groups_[index] = std::vector<Task>();
    });
    groups_.clear();
    lists_.release(task_bytes_);
    std::int64_t total = 0;
    std::int64_t largest = 0;
    for (Result& result : results_) {
      total += result.visited;
      largest = std::max(largest, result.visited);
      margin_ = std::max(margin_, result.margin);
      if (!result.further.empty()) groups_.push_back(std::move(result.further));
    }
    visited_ += total;
    allow_task_size(static_cast<double>(total) / 32);
    margin_ += static_cast<int>(std::bit_width(static_cast<std::uint64_t>(largest / task_size_)));
    if (state_) note({kEndOfGenus, margin_, 0}, {});
    begin_genus();
  }

  void note(std::array<std::int64_t, 3> heading, std::span<const Word> record) {
    unsaved_.insert(unsaved_.end(), heading.begin(), heading.end());
    unsaved_.push_back(record.size());
    unsaved_.insert(unsaved_.end(), record.begin(), record.end());
  }

  void save() {
    if (!state_) return;
    state_->save([&](StateOutput& out) { out.put(unsaved_); }, [](StateOutput&) {});
    unsaved_.clear();
  }

  void resume(StateInput& in) {
    std::vector<std::pair<std::size_t, Result>> recorded;
    const auto replay = [&] {
      parallel_blocks(
          recorded.size(), 1 + recorded.size() / kMostBlocks, [&](std::size_t begin, std::size_t end) {
            for (auto& [index, result] : std::span(recorded).subspan(begin, end - begin)) {
              with_instruction_set(portable_, [&, task = tasks_.at(index), &its = result]<class Set>(Set) {
                run_task<Set>(*task, store_, own_descent(), Recording::read, its);
              });
              result.record = {};
              keep(index, std::move(result));
            }
          });
      recorded.clear();
    };
    while (!in.at_end()) {
      const std::int64_t index = in.get_number();
      Result result{.margin = static_cast<int>(in.get_number()),
                    .visited = in.get_number(),
                    .record = SubtreeRecord(in.get_counted())};
      if (index != kEndOfGenus) {
        recorded.emplace_back(index, std::move(result));
        continue;
      }
      replay();
      end_genus();
      margin_ = result.margin;
    }
    replay();
    unsaved_.clear();
  }

  RegionGaps gaps_;
  TrieRegion region_;
  bool portable_;
  MemoryAccount& memory_;
  NodeStore<Node> store_;
  Node naturals_{};
  std::vector<std::unique_ptr<Descent<Node>>> descents_;

  /// The tasks at hand decide children of this genus.
  int genus_ = 0;
  std::vector<std::vector<Task>> groups_;
  std::vector<const Task*> tasks_;
  std::vector<Result> results_;
  Reservation lists_;
  std::uint64_t task_bytes_ = 0;
  int margin_ = 6;
  /// The positions that the largest task should visit. Much smaller ones would not repay their making.
  std::int64_t task_size_ = std::max(2000, 24000 / worker_count());
  std::int64_t visited_ = 0;
  double expected_visits_;

  std::unique_ptr<SavedState> state_;
  std::vector<Word> unsaved_;
};

}  // namespace

std::unique_ptr<Sweep> make_trie_sweep(const Region& region, MemoryAccount& memory,
                                       const TrieMethod& method) {
  RegionGaps gaps = RegionGaps::of(region, memory);
  // For the table of the roots, and the frames of a path.
  constexpr std::size_t kBytesPerNumber = 100;
  const Reservation for_region(memory, gaps.max_frobenius * (kBytesPerNumber + gaps.roots.size() / 8));
  std::optional<TrieRegion> trie = TrieRegion::of(gaps);
  if (!trie) return nullptr;
  if (trie->max_multiplicity <= NarrowNode::kWidth)
    return std::make_unique<TrieSweep<NarrowNode>>(std::move(gaps), std::move(*trie), memory, method);
  return std::make_unique<TrieSweep<WideNode>>(std::move(gaps), std::move(*trie), memory, method);
}

}  // namespace sylver
