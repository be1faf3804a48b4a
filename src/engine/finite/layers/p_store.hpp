// The P-positions of all decided genera, and the batched look-up that most of a sweep's time goes into.
#pragma once

#include "budget/budget.hpp"
#include "engine/finite/layers/p_table.hpp"
#include "machine/page_arena.hpp"

namespace sylver {

template <class Kernel>
class PStore {
 public:
  using Key = typename Kernel::Key;
  using MoveSet = typename Kernel::MoveSet;

  /// A position, with the moves that are known to lose.
  struct Question {
    Key position;
    MoveSet known;
  };

  struct Winner {
    std::size_t question;
    int move;
    Key reached;
  };

  /// One thread's working space, and the result of its last look-up.
  class Batch {
   public:
    /// In the order of the questions, and then of the moves.
    const std::vector<Winner>& winners() const { return winners_; }

   private:
    friend PStore;
    struct Probe {
      Word hash;
      int move;
      std::uint32_t question;
      const Word* word;
    };
    struct Candidate {
      Winner winner;
      Word hash;
      const PTable<Kernel>* table;
    };
    std::vector<Probe> probes_;
    std::vector<std::uint32_t> passed_;
    std::vector<Candidate> candidates_;
    std::vector<Winner> winners_;
  };

  PStore(const Kernel& kernel, int max_genus, MemoryAccount& memory)
      : kernel_(kernel), reservation_(memory, (max_genus + 1) * sizeof(Filter)), filters_(max_genus + 1) {
    std::vector<std::vector<Key>> nothing;
    tables_.emplace_back(nothing, 0, filter_memory_, key_memory_);
  }

  int decided_genus() const { return static_cast<int>(tables_.size()) - 1; }
  std::span<const Key> p_positions(int genus) const { return tables_[genus].keys(); }
  bool holds(const Key& position) const {
    return tables_.at(kernel_.genus(position)).holds(position, kernel_.hash(position));
  }

  /// Takes over all P-positions of the next genus.
  void add_genus(std::vector<std::vector<Key>>& parts) {
    std::size_t count = 0;
    for (const std::vector<Key>& part : parts) count += part.size();
    if (count > PTable<Kernel>::kMostKeys) throw LimitReached(Limit::size);
    reservation_.add(count * (kernel_.key_bytes() + PTable<Kernel>::kOverheadPerKey) +
                     sizeof(PTable<Kernel>));
    tables_.emplace_back(parts, count, filter_memory_, key_memory_);
    filters_[decided_genus()] = tables_.back().filter();
  }

  /// Finds the moves that reach a stored P-position, from positions of one genus. Each pass asks memory for
  /// what the next one reads.
  void look_up(std::span<const Question> questions, Batch& batch, const Budget& budget) const {
    const std::size_t probes = play_moves(questions, batch, budget);

    std::size_t passed = 0;
    for (std::size_t i = 0; i < probes; ++i) {
      batch.passed_[passed] = static_cast<std::uint32_t>(i);
      passed += Filter::may_hold(*batch.probes_[i].word, batch.probes_[i].hash) ? 1 : 0;
    }

    batch.candidates_.clear();
    for (std::size_t i = 0; i < passed; ++i) {
      const auto& probe = batch.probes_[batch.passed_[i]];
      const Key& position = questions[probe.question].position;
      Key reached = kernel_.play(position, probe.move, kernel_.frobenius(position));
      const PTable<Kernel>& table = tables_[kernel_.genus(reached)];
      __builtin_prefetch(table.start(probe.hash));
      batch.candidates_.push_back({{probe.question, probe.move, std::move(reached)}, probe.hash, &table});
    }
    for (const auto& candidate : batch.candidates_) {
      const std::uint32_t* range = candidate.table->start(candidate.hash);
      __builtin_prefetch(candidate.table->keys().data() + range[0]);
      __builtin_prefetch(candidate.table->keys().data() + range[1] - 1);
    }

    batch.winners_.clear();
    for (auto& candidate : batch.candidates_) {
      if (candidate.table->holds(candidate.winner.reached, candidate.hash)) {
        batch.winners_.push_back(std::move(candidate.winner));
      }
    }
  }

 private:
  std::size_t play_moves(std::span<const Question> questions, Batch& batch, const Budget& budget) const {
    const std::size_t room = questions.size() * kernel_.genus(questions.front().position);
    if (batch.probes_.size() < room) {
      batch.probes_.resize(room);
      batch.passed_.resize(room);
    }
    auto* next = batch.probes_.data();
    const Filter* filters = filters_.data();
    for (std::size_t index = 0; index < questions.size(); ++index) {
      const Key position = questions[index].position;
      const int frobenius = kernel_.frobenius(position);
      kernel_.for_each_move_outside(position, questions[index].known, frobenius, [&](int move) {
        if constexpr (!std::is_trivially_copyable_v<Key>) {
          if (kernel_.key_bytes() > 1024) budget.check_time();
        }
        const Key reached = kernel_.play(position, move, frobenius);
        next->hash = kernel_.hash(reached);
        const Filter& filter = filters[kernel_.genus(reached)];
        next->word = filter.words + filter.bucket(next->hash);
        __builtin_prefetch(next->word);
        next->move = move;
        next->question = static_cast<std::uint32_t>(index);
        ++next;
      });
    }
    return next - batch.probes_.data();
  }

  const Kernel& kernel_;
  Reservation reservation_;
  PageArena filter_memory_;
  PageArena key_memory_;
  std::vector<PTable<Kernel>> tables_;
  /// By genus; those not yet decided hold nothing.
  std::vector<Filter> filters_;
};

}  // namespace sylver
