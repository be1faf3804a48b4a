#include "base/machine/parallel.hpp"
#include "support/support.hpp"
#include "support/sweep_signature.hpp"

namespace sylver {
namespace {

/// Keeps states in memory. Saves are always due, and after a few of them it asks the search to stop.
class ImpatientCheckpoints final : public Checkpoints {
 public:
  std::unique_ptr<SavedState> open(std::string_view computation) override {
    return std::make_unique<State>(*this, stored_[std::string(computation)]);
  }

  bool has(std::string_view computation) const override {
    const auto found = stored_.find(std::string(computation));
    return found != stored_.end() && found->second.current;
  }

  std::vector<std::string> stored(std::string_view prefix) const override {
    Words names;
    for (const auto& [name, state] : stored_) {
      if (name.starts_with(prefix) && state.current) names.push_back(name);
    }
    return names;
  }

  /// Searches in as many short runs as it takes, on changing threads and instruction sets.
  SweepSignature resume_until_done(int saves_per_run,
                                   const std::function<SweepSignature(const SearchContext&, bool)>& search) {
    for (runs = 1;; ++runs) {
      stop_ = {};
      saves_left_ = saves_per_run + runs;
      MemoryAccount memory;
      SweepSignature found;
      try {
        with_threads(1 + runs % 3, [&] {
          found = search({memory, stop_.get_token(), {}, this}, runs % 2 == 0);
        });
        return found;
      } catch (const Stopped&) {
        if (runs > 2000) throw;
      }
    }
  }

  int runs = 0;

 private:
  struct Stream final : StateOutput, StateInput {
    void put(std::span<const std::uint64_t> some) override {
      words.insert(words.end(), some.begin(), some.end());
    }
    bool at_end() const override { return next == words.size(); }
    void get(std::span<std::uint64_t> some) override {
      for (std::uint64_t& word : some) word = words.at(next++);
    }
    std::vector<std::uint64_t> words;
    std::size_t next = 0;
  };
  struct Stored {
    Stream finished;
    std::optional<Stream> current;
  };
  struct State final : SavedState {
    State(ImpatientCheckpoints& all, Stored& own) : owner(all), stored(own) {}
    bool is_due() const override { return true; }
    void save(const Write& finished, const Write& current) override {
      finished(stored.finished);
      stored.current = Stream();
      current(*stored.current);
      if (--owner.saves_left_ <= 0) owner.stop_.request_stop();
    }
    void load(const Read& finished, const Read& current) override {
      if (!stored.current) return;
      stored.finished.next = stored.current->next = 0;
      finished(stored.finished);
      current(*stored.current);
    }
    void discard() override { stored = {}; }
    ImpatientCheckpoints& owner;
    Stored& stored;
  };

  std::map<std::string, Stored> stored_;
  std::stop_source stop_;
  int saves_left_ = 0;
};

TEST(SavedStates, ASweepResumesOnOtherThreadsAndInstructions) {
  const std::vector<Region> regions{{{at("11 14")}},
                                    {{at("17..27")}},
                                    {{at("20 21 22 23 24 139")}},
                                    {{at("4 6 1001")}},
                                    {{at("9 12 15 200"), at("9 12 15 202")}},
                                    {{Position()}, 16}};
  for (const Region& region : regions) {
    const auto sweep_in = [&](const SearchContext& context, bool portable) {
      Sweep sweep(
          region, context.memory,
          {.instructions = portable ? Instructions::portable : fastest_instructions(), .task_work = 0});
      sweep.run(Budget(context, std::nullopt));
      return signature_of(sweep);
    };
    ImpatientCheckpoints checkpoints;
    MemoryAccount memory;
    EXPECT_EQ(checkpoints.resume_until_done(1, sweep_in), sweep_in({memory}, false)) << region.roots.front();
    EXPECT_GT(checkpoints.runs, 2) << region.roots.front();
  }
}

}  // namespace
}  // namespace sylver
