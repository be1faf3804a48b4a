#include "engine/finite/layers/layers.hpp"
#include "job/store/workspace.hpp"
#include "machine/parallel.hpp"
#include "search/solver.hpp"
#include "search/sweeps.hpp"
#include "support/support.hpp"
#include "table/word_stream.hpp"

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
  Verdict resume_until_done(int saves_per_run,
                            const std::function<Verdict(const SearchContext&, bool)>& search) {
    for (runs = 1;; ++runs) {
      stop_ = {};
      saves_left_ = saves_per_run + runs;
      MemoryAccount memory;
      Verdict verdict;
      try {
        with_threads(1 + runs % 3, [&] {
          verdict = search({memory, stop_.get_token(), {}, this}, runs % 2 == 0);
        });
        return verdict;
      } catch (const Stopped&) {
        if (runs > 2000) throw;
      }
    }
  }

  void preload(const std::string& computation, const std::filesystem::path& piece) {
    const TableFileReader file(piece, kCheckpointFormat);
    Stored& stored = stored_[computation];
    stored.finished.words.resize(file.table("words").rows);
    WordReader(file).get(stored.finished.words);
    stored.current = Stream();
    saves_left_ = INT_MAX;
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

TEST(SavedStates, ASweepResumesOnEveryKernel) {
  for (const char* text : {"11 14", "17..27", "20 21 22 23 24 139", "4 6 1001"}) {
    ImpatientCheckpoints checkpoints;
    const Verdict verdict = checkpoints.resume_until_done(
        text[0] == '4' ? 100 : 7, [&](const SearchContext& context, bool portable) {
          const Budget budget(context, std::nullopt);
          const std::unique_ptr<Sweep> sweep =
              make_sweep({{at(text)}}, context.memory, {.portable = portable});
          sweep->run(budget);
          return Verdict{.winning_moves = sweep->winning_moves(gaps_of(at(text)), budget)};
        });
    EXPECT_EQ(verdict.winning_moves, solve(at(text)).winning_moves) << text;
    EXPECT_GT(checkpoints.runs, 2) << text;
  }
}

TEST(SavedStates, ATrieResumes) {
  for (const char* text : {"13 17", "17 18 19 22", "20 21 22 23 24 139", "9 12 15 700"}) {
    ImpatientCheckpoints checkpoints;
    const Verdict verdict =
        checkpoints.resume_until_done(2, [&](const SearchContext& context, bool portable) {
          const Budget budget(context, std::nullopt);
          const std::unique_ptr<Sweep> sweep = make_trie_sweep({{at(text)}}, context.memory, {portable});
          sweep->run(budget);
          return Verdict{.winning_moves = sweep->winning_moves(gaps_of(at(text)), budget)};
        });
    EXPECT_EQ(verdict.winning_moves, solve(at(text)).winning_moves) << text;
    EXPECT_GT(checkpoints.runs, 2) << text;
  }
}

// The fixture is what a sweep of {16,19} had saved when it was stopped.
TEST(SavedStatesSlow, ATrieOfTheFirstFormatResumes) {
  MemoryAccount memory;
  ImpatientCheckpoints checkpoints;
  const SearchContext context{memory, {}, {}, &checkpoints};
  checkpoints.preload("trie sweep to genus 135{16,19}", source_path("tests/fixtures/trie-1.h5"));
  std::unique_ptr<Sweep> sweep;
  const auto sweep_for = [&](std::optional<std::chrono::milliseconds> time) {
    return limit_of(
        [&] { sweep_region({{at("16 19")}}, {}, Budget(context, time), {.by_genus = true}, sweep); });
  };
  EXPECT_EQ(sweep_for(std::chrono::milliseconds(0)), Limit::time);
  EXPECT_GT(sweep->counts().visited, 100'000U);
  EXPECT_EQ(sweep_for(std::nullopt), Limit::none);
  EXPECT_EQ(sweep->counts(), (SweepCounts{1786915, 0, 335493}));
}

}  // namespace
}  // namespace sylver
