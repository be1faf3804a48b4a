// The sweep itself, over any kernel. Three rules spare most positions their look-ups. Let S be a child of T
// in the tree of semigroups, so that T is S with its Frobenius number F added.
//
// Inherit  A move x that eliminates F gives S + x = T + x, so it has the same value in both; and F wins
//          exactly when T is P. Each node carries the moves whose value is known in this way.
// Carry    If x wins by reaching Q, it wins in every descendant until a minimal generator of Q is removed.
//          Each node carries, for each such live winner, the generators whose removal would spoil it.
//          A node with a live winner is N with no look-up.
// Prune    If a live winner has no spoiler left to remove, the whole subtree is N.
//
// Invariant: every known move that wins is a live winner. So in a node without one, all known moves lose.
#pragma once

#include <cmath>
#include <utility>

#include <fmt/format.h>

#include "engine/finite/layers/chunked_list.hpp"
#include "engine/finite/layers/layers.hpp"
#include "engine/finite/layers/p_store.hpp"
#include "engine/finite/layers/region_tree.hpp"
#include "engine/finite/layers/sampling.hpp"
#include "engine/finite/layers/sweep_state.hpp"
#include "machine/heap.hpp"
#include "sylver/error.hpp"

namespace sylver {

template <class Kernel>
class LayeredSweep final : public KernelSweep {
 public:
  LayeredSweep(const RegionGaps& region, MemoryAccount& memory)
      : region_(region), tree_(region), store_(kernel(), region.max_genus, memory), lists_(memory) {}

  void run(const Budget& budget) override {
    workers_ = std::vector<Worker>(worker_count());
    if (Checkpoints* checkpoints = budget.context().checkpoints)
      state_ = checkpoints->open(region_.description());
    try {
      if (!resume() && tree_.max_genus() > 0) ask(workers_.front(), 1, {tree_.top(), kernel().no_moves()});
      budget.check();
      while (decided_genus() < tree_.max_genus()) {
        if (answer_frontier(decided_genus() + 1, budget)) end_genus();
        if (!must_pause(budget)) continue;
        save();
        if (decided_genus() < tree_.max_genus()) budget.check();
      }
    } catch (...) {
      discard_frontier();
      throw;
    }
    discard_frontier();
  }

  void save_finished(bool now) override {
    if (decided_genus() == tree_.max_genus() && saved_genus_ < decided_genus() && state_ &&
        (now || state_->is_due()))
      save();
  }

  void discard_saved_state() override {
    if (state_) state_->discard();
  }

  int decided_genus() const override { return store_.decided_genus(); }
  SweepCounts counts() const override { return counts_; }
  bool is_p(const Gaps& position) const override { return store_.holds(kernel().key_of(position)); }

  std::vector<Number> winning_moves(const Gaps& position, const Budget& budget) const override {
    if (position.none()) return {};
    const Question question{kernel().key_of(position), kernel().no_moves()};
    Batch batch;
    look_up({&question, 1}, batch, budget);
    std::vector<Number> moves;
    for (const auto& winner : batch.winners()) moves.push_back(winner.move);
    return moves;
  }

  std::int64_t p_position_count(int genus) const override { return std::ssize(store_.p_positions(genus)); }

  void for_each_p_position(int genus, const std::function<void(const Gaps&)>& visit) const override {
    for (const Key& position : store_.p_positions(genus)) visit(kernel().gaps_of(position));
  }

  std::vector<double> sample(double enough, int seed) const override {
    std::vector<double> counts;
    Kernel::InstructionSet::run([&] { counts = sample_tree(tree_, enough, seed); });
    return counts;
  }

 private:
  using Key = typename Kernel::Key;
  using Generators = typename Kernel::Generators;
  using Question = typename PStore<Kernel>::Question;
  using Batch = typename PStore<Kernel>::Batch;
  static constexpr std::size_t kBatchSize = 16;
  static constexpr std::size_t kChunksWorthReturning = 2000;

  /// A decided position whose children are still to be visited.
  struct Node {
    Key position;
    typename Kernel::MoveSet known;
    Generators removable;
    int genus;
    /// Its live winners, as a range of Worker::spoilers.
    std::size_t first_winner, end_winner;
  };

  struct alignas(64) Worker {
    /// By genus: the positions that need a look-up.
    std::vector<ChunkedList<Question>> frontier;
    ChunkedList<Key> p_positions;
    Batch batch;
    std::vector<Node> stack;
    std::vector<Generators> spoilers;
    std::uint64_t visited = 0;
    std::uint64_t looked_up = 0;
    std::uint64_t steps = 0;
  };

  const Kernel& kernel() const { return tree_.kernel(); }
  std::size_t question_bytes() const { return 2 * kernel().key_bytes(); }

  // Compiled once, for both of its callers.
  [[gnu::noinline]] void look_up(std::span<const Question> questions, Batch& batch,
                                 const Budget& budget) const {
    Kernel::InstructionSet::run([&] { store_.look_up(questions, batch, budget); });
  }

  static ChunkedList<Question>& frontier_of(Worker& worker, int genus) {
    if (std::ssize(worker.frontier) <= genus) worker.frontier.resize(genus + 1);
    return worker.frontier[genus];
  }

  void ask(Worker& worker, int genus, Question question) {
    frontier_of(worker, genus).push(std::move(question), question_bytes(), lists_);
  }

  // Running out of memory leaves a chunk half done, and then nothing can be saved. So the sweep saves on the
  // way, each time that half of the remaining memory is gone.
  bool must_pause(const Budget& budget) const {
    const MemoryAccount& memory = budget.memory();
    const bool is_filling = memory.used() > used_when_saved_ + (memory.limit() - used_when_saved_) / 2;
    return budget.is_over() || (state_ && (state_->is_due() || is_filling));
  }

  // Answers the frontier of one genus. Returns false if it pauses first, between chunks, where it can be
  // saved.
  bool answer_frontier(int genus, const Budget& budget) {
    std::vector<std::vector<Question>> chunks;
    for (Worker& worker : workers_) {
      if (genus < std::ssize(worker.frontier)) worker.frontier[genus].move_to(chunks);
    }
    if (chunks.size() > 100) report(genus, budget);
    std::atomic<bool> is_paused = false;
    // Only a chunk of huge positions takes longer than this, and is then given up.
    const Budget for_chunk = budget.extended(std::chrono::seconds(1));
    parallel_for(chunks.size(), [&](std::size_t index) {
      // Some chunks are done whatever happens, so that there is progress between any two saves.
      constexpr std::size_t kChunksBeforePause = 4;
      if (is_paused || (index >= kChunksBeforePause && must_pause(budget))) return is_paused.store(true);
      Worker& worker = workers_[worker_index()];
      const std::span<const Question> chunk = chunks[index];
      Kernel::InstructionSet::run([&] {
        for (std::size_t at = 0; at < chunk.size(); at += kBatchSize) {
          answer(worker, chunk.subspan(at, std::min(kBatchSize, chunk.size() - at)), genus, for_chunk);
        }
      });
      ChunkedList<Question>::free(chunks[index], question_bytes(), lists_);
    });
    if (is_paused) frontier_of(workers_.front(), genus).take_back(chunks);
    if (chunks.size() > kChunksWorthReturning) return_free_pages();
    return !is_paused;
  }

  void end_genus() {
    std::vector<std::vector<Key>> found;
    for (Worker& worker : workers_) {
      worker.p_positions.move_to(found);
      counts_.visited += std::exchange(worker.visited, 0);
      counts_.looked_up += std::exchange(worker.looked_up, 0);
    }
    store_.add_genus(found);
    counts_.p_positions += store_.p_positions(decided_genus()).size();
    for (std::vector<Key>& chunk : found) ChunkedList<Key>::free(chunk, kernel().key_bytes(), lists_);
    if (found.size() > kChunksWorthReturning) return_free_pages();
  }

  // Returns whether there was a state to resume from.
  bool resume() {
    bool is_resumed = false;
    const auto visit = [&](SavedList list, int genus, Key position) {
      // What a position had inherited only spares look-ups, and is not saved.
      if (list == SavedList::frontier)
        return ask(workers_.front(), genus, {std::move(position), kernel().no_moves()});
      workers_.front().p_positions.push(std::move(position), kernel().key_bytes(), lists_);
    };
    const auto read = [&](StateInput& in) {
      is_resumed = true;
      read_lists(in, kernel(), kernel().gaps_of(tree_.hull()), visit, [&] { end_genus(); });
    };
    if (state_) state_->load(read, read);
    saved_genus_ = decided_genus();
    return is_resumed;
  }

  void save() {
    if (!state_) return;
    used_when_saved_ = lists_.account().used();
    const auto write_finished = [&](StateOutput& out) {
      for (int genus = saved_genus_ + 1; genus <= decided_genus(); ++genus) {
        write_list(out, kernel(), SavedList::p_positions, genus, store_.p_positions(genus), std::identity());
        write_list(out, kernel(), SavedList::end_of_genus, genus, std::span<const Key>(), std::identity());
      }
    };
    state_->save(write_finished, [&](StateOutput& out) {
      for (const Worker& worker : workers_) {
        for (const auto& chunk : worker.p_positions.chunks()) {
          write_list(out, kernel(), SavedList::p_positions, decided_genus() + 1, chunk, std::identity());
        }
        for (int genus = 0; genus < std::ssize(worker.frontier); ++genus) {
          for (const auto& chunk : worker.frontier[genus].chunks()) {
            write_list(out, kernel(), SavedList::frontier, genus, chunk, std::mem_fn(&Question::position));
          }
        }
      }
    });
    saved_genus_ = decided_genus();
  }

  void report(int genus, const Budget& budget) {
    if (expected_.empty()) {
      expected_ = std::is_trivially_copyable_v<Key> ? sample(HUGE_VAL, 0)
                                                    : std::vector<double>(tree_.max_genus() + 1, 1);
      std::partial_sum(expected_.begin(), expected_.end(), expected_.begin());
    }
    budget.report(fmt::format("sweeping genus {} of {}", genus, tree_.max_genus()),
                  expected_[genus - 1] / expected_.back());
  }

  void answer(Worker& worker, std::span<const Question> questions, int genus, const Budget& budget) {
    look_up(questions, worker.batch, budget);
    worker.looked_up += questions.size();
    auto winner = worker.batch.winners().begin();
    const auto is_winner_of = [&](std::size_t index) {
      return winner != worker.batch.winners().end() && winner->question == index;
    };
    for (std::size_t index = 0; index < questions.size(); ++index) {
      const Key& position = questions[index].position;
      const bool is_p = !is_winner_of(index);
      if (is_p) worker.p_positions.push(position, kernel().key_bytes(), lists_);
      if (genus == tree_.max_genus()) {
        while (is_winner_of(index)) ++winner;
        continue;
      }

      const Generators removable = tree_.removable(position, kernel().frobenius(position));
      worker.spoilers.clear();
      // In each child of a P-position, the removed generator wins by going back to it.
      if (is_p) worker.spoilers.push_back(removable);
      for (; is_winner_of(index); ++winner) {
        worker.spoilers.push_back(kernel().surviving(position, removable, winner->move, winner->reached));
      }
      descend(worker, {position, position, removable, genus, 0, worker.spoilers.size()}, is_p, budget);
    }
  }

  /// Walks down from `node` for as long as some winner lives, and leaves the rest to the frontier.
  void descend(Worker& worker, Node node, bool is_p, const Budget& budget) {
    while (true) {
      kernel().for_each(node.position, node.removable,
                        [&](int generator) { visit_child(worker, node, is_p, generator); });
      if (worker.stack.empty()) return;
      node = std::move(worker.stack.back());
      is_p = false;
      worker.stack.pop_back();
      worker.spoilers.resize(node.end_winner);
      if (++worker.steps % 1024 == 0) budget.check_time();
    }
  }

  void visit_child(Worker& worker, const Node& parent, bool parent_is_p, int generator) {
    const Generators later = kernel().above(parent.position, parent.removable, generator);
    const std::size_t first = worker.spoilers.size();
    for (std::size_t winner = parent.first_winner; winner < parent.end_winner; ++winner) {
      if (!parent_is_p && kernel().has(worker.spoilers[winner], generator)) continue;
      Generators spoilers = worker.spoilers[winner] & later;
      if (kernel().is_empty(spoilers)) return worker.spoilers.resize(first);
      worker.spoilers.push_back(std::move(spoilers));
    }

    ++worker.visited;
    Key child = kernel().remove(parent.position, generator);
    auto known = kernel().inherit(parent.known, parent.position, child, generator);
    const int genus = parent.genus + 1;
    if (worker.spoilers.size() == first) {
      ask(worker, genus, {std::move(child), std::move(known)});
    } else if (genus < tree_.max_genus()) {
      Generators removable = tree_.removable(child, generator);
      worker.stack.push_back(
          {std::move(child), std::move(known), std::move(removable), genus, first, worker.spoilers.size()});
    }
  }

  void discard_frontier() {
    workers_.clear();
    if (counts_.looked_up > 1'000'000 || lists_.bytes() > 0) return_free_pages();
    lists_.release(lists_.bytes());
  }

  RegionGaps region_;
  RegionTree<Kernel> tree_;
  PStore<Kernel> store_;
  Reservation lists_;
  std::vector<Worker> workers_;
  SweepCounts counts_;
  std::unique_ptr<SavedState> state_;
  std::uint64_t used_when_saved_ = 0;
  int saved_genus_ = 0;
  /// By genus: the estimated work up to it, for reports of progress.
  std::vector<double> expected_;
};

}  // namespace sylver
