// A withdrawal is complete: all that needed the source goes, wherever it was copied, and nothing else does.
#include <mutex>
#include <random>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "search/knowledge.hpp"
#include "support/stores.hpp"

namespace sylver {
namespace {

// In truth 5 wins in {10,16,24,28}, and 28 loses in {10,16,24}.
const Fact kFalselyP = Fact::with_all_moves({}, Reason::period);
const std::string kMisledJob = list_of("'10 16 24', '4 5'", "moves = 'any'");

class Withdrawals : public FactStores {
 protected:
  void SetUp() override {
    FactStores::SetUp();
    plant("10 16 24 28", kFalselyP);
  }
  static void withdraw(const std::string& store = "store") { ok({"facts", store, "--withdraw", kPlanted}); }
  static bool is_misled(const Json& row) { return row["winning_moves"] == Json({28}); }
  static bool misleads(const std::string& store) {
    return is_misled(recalled("10 16 24", {"--moves", "any"}, store));
  }
};

TEST_F(Withdrawals, TakeAMoveThatLaterRunsHaveRepeated) {
  ok({"solve", "6 9", "--facts", "s"});
  for (const char* last : {"9", "11"})
    ok({"solve", "6", "--moves", "all", "--max-move", last, "--facts", "s"});
  ASSERT_EQ(recalled("6", {"--moves", "all"}, "s")["winning_moves"], Json({4, 9}));
  ok({"facts", "s", "--withdraw", "solve {6,9}"});
  EXPECT_THAT(Numbers(recalled("6", {"--moves", "all"}, "s")["winning_moves"]), Not(testing::Contains(9)));
}

TEST_F(Withdrawals, TakeWhatRestedOnARefutation) {
  plant("9 12", {.decided_to = 6}, "s");
  ASSERT_EQ(ok({"solve", "9 12", "--facts", "s", "--json"}).rows().at(0)["outcome"], "P");
  withdraw("s");
  EXPECT_EQ(recalled("9 12", {}, "s")["outcome"], "unknown");
}

TEST_F(Withdrawals, ReachAFinishedJobEvenIfItIsNotToldOfTheStore) {
  ASSERT_EQ(run(kMisledJob, {"--facts", "store"}).status, 0);
  ASSERT_TRUE(is_misled(table("t")[0]));
  withdraw();
  EXPECT_THAT(sylver({"verify", "results/job.h5", "--sample", "0"}).out, HasSubstr("has been withdrawn"));
  fs::create_directories("far/away");
  fs::copy("results/job.h5", "far/away");
  for (const Words& words : {Words{"export", "results/job.h5"}, Words{"export", "far/away/job.h5"},
                             Words{"compare", "results/job.h5", write("theirs.txt", "{10,16,24} [28]")}})
    EXPECT_THAT(sylver(words).error, HasSubstr("rests on faulty.h5")) << words[1];
  EXPECT_THROW(read_columns("results/job.h5", "t"), FileError);
  ASSERT_EQ(run(kMisledJob, {"--output", "new.h5", "--reuse", "results/job.h5", "--time-limit", "0s"}).status,
            1)
      << "verify finds that 28 loses";
  ASSERT_EQ(run(kMisledJob, {"--time-limit", "0s"}).status, 0);
  EXPECT_EQ(table("t")[0]["outcome"], "unknown");
  EXPECT_EQ(table("t")[1]["winning_moves"], Json({11}));
}

TEST_F(Withdrawals, ReachAStoppedJob) {
  const std::string job = list_of("'10 16 24', '12 21 27'", "moves = 'any'\nmax_move = 'none'");
  for (const Words& flags : {Words{}, Words{"--overwrite"}}) {
    fs::remove_all("results");
    fs::remove_all("store");
    plant("10 16 24 28", kFalselyP);
    ASSERT_EQ(run(job, {"--facts", "store", "--stop-after", kAfterTrivialRows}).status, 75);
    ASSERT_TRUE(is_misled(table("t")[0]));
    withdraw();
    EXPECT_FALSE(is_misled(table("t")[0]));
    Words words{"--time-limit", "0s"};
    words.insert(words.end(), flags.begin(), flags.end());
    ASSERT_EQ(run(job, words).status, 0);
    EXPECT_EQ(table("t")[0]["outcome"], "unknown");
  }
}

TEST_F(Withdrawals, ReachTheShards) {
  write("job.toml", kMisledJob);
  ASSERT_EQ(shard(0, 1, {"--facts", "store"}).status, 0);
  withdraw();
  EXPECT_THAT(ok({"status", "job.toml"}).out, HasSubstr("withdrawn"));
  EXPECT_THAT(sylver({"merge", "job.toml", "--overwrite"}).error, HasSubstr("withdrawn"));
  EXPECT_FALSE(fs::exists("results/job.h5"));
  ASSERT_EQ(shard(0, 1).status, 0);
  ok({"merge", "job.toml"});
  EXPECT_FALSE(is_misled(table("t")[0]));
}

TEST_F(Withdrawals, PassFromStoreToStore) {
  for (const char* other : {"added", "read-beside"}) ok({"facts", other, "--add", "store"});
  ASSERT_TRUE(misleads("added"));
  withdraw();
  ok({"facts", "store", "--add", "added", "--compact"});
  ok({"facts", "added", "--add", "store"});
  ok({"solve", "4 5", "--facts", "store", "--facts", "read-beside"});
  for (const char* store : {"store", "added", "read-beside"}) EXPECT_FALSE(misleads(store)) << store;
}

TEST_F(Withdrawals, KeepAResultFromBringingItsRowsBack) {
  ok({"solve", "6 9", "--facts", "s"});
  ASSERT_EQ(run(list_of("'9 15', '4 5'", "moves = 'any'"), {"--facts", "s"}).status, 0);
  ok({"facts", "s", "--withdraw", "solve {6,9}"});
  EXPECT_THAT(ok({"facts", "other", "--add", "results/job.h5"}).error, HasSubstr("left out 1 row"));
  EXPECT_EQ(recalled("9 15", {}, "other")["outcome"], "unknown");
  ok({"run", "job.toml", "--output", "new.h5", "--reuse", "results/job.h5", "--time-limit", "0s"});
  EXPECT_EQ(table("t", "new.h5")[0]["outcome"], "unknown");
  EXPECT_EQ(table("t", "new.h5")[1]["winning_moves"], Json({11}));
}

TEST_F(Withdrawals, OfAResultKeepItFromBeingReused) {
  ASSERT_EQ(run(list_of("'6 9'"), {"--output", "old.h5"}).status, 0);
  ok({"facts", "store", "--add", "old.h5"});
  ok({"facts", "store", "--withdraw", "old.h5"});
  EXPECT_THAT(ok({"run", "job.toml", "--reuse", "old.h5", "--facts", "store", "--time-limit", "0s"}).error,
              HasSubstr("old.h5 is withdrawn"));
  EXPECT_EQ(table("t")[0]["outcome"], "unknown");
}

TEST_F(Withdrawals, OfAReusedFileAreMadeInTheStoreOfTheJob) {
  ASSERT_EQ(run(list_of("'9 11'"), {"--output", "old.h5"}).status, 0);
  ok({"run", "job.toml", "--reuse", "old.h5", "--facts", "s"});
  ok({"facts", "s", "--compact"});
  ok({"facts", "s", "--withdraw", "old.h5"});
  ok({"run", "job.toml", "--time-limit", "0s"});
  EXPECT_EQ(table("t")[0]["limit"], "time");
}

TEST_F(Withdrawals, InAStoreThatHasMovedAreSaidToBeOutOfSight) {
  ASSERT_EQ(run(kMisledJob, {"--facts", "store"}).status, 0);
  fs::rename("store", "moved");
  EXPECT_THAT(run(kMisledJob).error, HasSubstr("which is no longer there"));
}

TEST_F(Withdrawals, ComeWithASingleFileOfTheirStore) {
  const fs::path file = fs::directory_iterator("store")->path();
  withdraw();
  ok({"facts", "other", "--add", file});
  EXPECT_FALSE(misleads("other"));
}

TEST_F(Withdrawals, OfAJobLeaveWhatItFoundForAnotherStore) {
  write("job.toml", list_of("'6 9'"));
  for (const std::string store : {"a", "b"})
    ok({"run", "job.toml", "--output", store + ".h5", "--facts", store});
  ok({"facts", "a", "--withdraw", "run job.toml"});
  ok({"facts", "b", "--add", "a"});
  EXPECT_EQ(recalled("6 9", {}, "b")["outcome"], "P");
}

// Release 1.2.0 solved {6,9}, then {6} twice, and then {7,9}. Its last fact on {6} does not name the first
// run.
TEST_F(Withdrawals, ReachWhatRelease12StoredWithoutItsSources) {
  for (const char* store : {"a", "b"}) fs::copy(source_path("tests/fixtures/store-1.2-unsourced"), store);
  const auto lists_nine = [](const char* store) {
    return recalled("6", {"--moves", "all"}, store)["winning_moves"].dump().find('9') != std::string::npos;
  };
  ASSERT_TRUE(lists_nine("a"));
  ok({"facts", "a", "--withdraw", "solve {6,9}"});
  EXPECT_FALSE(lists_nine("a"));
  ok({"facts", "a", "--compact"});
  ok({"facts", "a", "--add", "b"});
  EXPECT_FALSE(lists_nine("a"));
  EXPECT_EQ(recalled("7 9", {}, "a")["winning_moves"], Json({19, 24}));
}

TEST_F(Withdrawals, ReachASolverThatIsOpen) {
  Solver solver("store");
  const Request any{.search = {.moves = Moves::any}};
  ASSERT_EQ(solver.solve(at("10 16 24"), any).winning_moves, Numbers{28});
  withdraw();
  EXPECT_NE(solver.solve(at("10 16 24"), any).winning_moves, Numbers{28});
}

TEST_F(Withdrawals, StopASearchThatIsUnderWay) {
  Knowledge knowledge({.stores = "store"});
  withdraw();
  EXPECT_THROW(knowledge.read_news(), Withdrawn);
}

TEST_F(Withdrawals, LetARunningJobGoOnWithoutTheSource) {
  write("job.toml", list_of("'10 16 24'", "moves = 'any'") +
                        "[[table]]\nname = 'u'\nkind = 'list'\npositions = ['12 21 27']\nmax_move = "
                        "'none'\ntime_limit = '1s'");
  std::once_flag once;
  const auto progress = [&](std::string_view activity, double) {
    if (activity.starts_with("u:"))
      std::call_once(once, [] { write(fmt::format("store/withdrawn-{}.h5", kPlanted), ""); });
  };
  run_job("job.toml", {.progress = progress, .facts = "store"});
  EXPECT_EQ(table("t")[0]["outcome"], "P");
}

TEST_F(Withdrawals, HoldWhenTheirFileIsDamaged) {
  withdraw();
  write(fmt::format("store/withdrawn-{}.h5", kPlanted), "");
  EXPECT_FALSE(misleads("store"));

  // Release 1.2 kept a withdrawal in a file like any other.
  fs::copy(source_path("tests/fixtures/store-1.2"), "old");
  const fs::path last = std::ranges::max(std::vector<fs::path>(fs::directory_iterator("old"), {}));
  write(last, read_file(last).substr(0, 100));
  const Finished stopped = sylver({"solve", "5 8", "--facts", "old"});
  EXPECT_EQ(stopped.status, 1);
  EXPECT_THAT(stopped.error, HasSubstr("may hold a withdrawal"));
}

TEST_F(Withdrawals, NeverTakeAFileOfTheSameNameInAnotherFolder) {
  ASSERT_EQ(run(list_of("'6 9'"), {"--output", "night/r.h5"}).status, 0);
  ok({"facts", "store", "--add", "night/r.h5"});
  EXPECT_EQ(sylver({"facts", "store", "--withdraw", "other/r.h5"}).status, 2);
  EXPECT_EQ(recalled("6 9")["outcome"], "P");
  ok({"facts", "store", "--withdraw", "./night/r.h5"});
  EXPECT_EQ(recalled("6 9")["outcome"], "unknown");
}

// A random history of two stores, three jobs and an open Solver, after a false fact was planted.
class AnyHistory : public FactStores {
 protected:
  struct Falsehood {
    std::string position;
    Fact fact;
    /// Positions that it can mislead, and others.
    Words asked;
  };

  void live(const Falsehood& falsehood, unsigned seed) {
    random_.seed(seed);
    history_ = fmt::format("{}, seed {}", falsehood.position, seed);
    for (const auto& entry : std::vector<fs::path>(fs::directory_iterator("."), {})) fs::remove_all(entry);
    plant(falsehood.position, falsehood.fact, "a");
    fs::create_directory("b");
    write("job.toml", list_of(fmt::format("'{}'", fmt::join(falsehood.asked, "', '")), "moves = 'any'"));
    Solver solver("a");
    for (int step = 0; step < 14; ++step) take_step(falsehood.asked, solver);
    solver.save();

    const Position planted = at(falsehood.position);
    const std::vector<Json> kept_of_a = independent_facts("a", planted);
    const std::vector<Json> kept_of_b = independent_facts("b", planted);
    must({"facts", "a", "--withdraw", kPlanted});
    if (random_() % 2 == 0) must({"facts", "a", "--add", "b", "--compact"});
    must({"facts", "b", "--add", "a"});
    expect_true_and_whole("a", kept_of_a);
    expect_true_and_whole("b", kept_of_b);
    for (const std::string& output : kOutputs) {
      must({"run", "job.toml", "--output", output, "--time-limit", "0s"});
      for (const Json& row : table("t", output)) expect_true(row);
    }
    for (const std::string& text : falsehood.asked) {
      const Verdict verdict = solver.solve(at(text), {.search = {.moves = Moves::any, .time_limit = {{}}}});
      expect_true({{"position", at(text).generators()},
                   {"outcome", to_string(verdict.outcome)},
                   {"winning_moves", verdict.winning_moves}});
    }
  }

  /// Of the facts and rows that were looked at after a withdrawal.
  int decided_ = 0;

 private:
  static inline const Words kOutputs{"x.h5", "y.h5", "z.h5"};

  std::string any_of(const Words& words) { return words[random_() % words.size()]; }

  // Until the withdrawal, any step may meet a contradiction.
  void attempt(const Words& words) {
    const Finished finished = sylver(words);
    history_ += fmt::format("\n{} -> {}", fmt::join(words, " "), finished.status);
  }
  void must(const Words& words) {
    EXPECT_EQ(sylver(words).status, 0) << fmt::format("{}", words) << history_;
  }

  void take_step(const Words& asked, Solver& solver) {
    const std::string store = any_of({"a", "a", "b"});
    const std::string output = any_of(kOutputs);
    Words job{"run", "job.toml", "--output", output, "--max-move", any_of({"9", "40", "1000"})};
    if (random_() % 3 != 0) job.insert(job.end(), {"--facts", store});
    const auto with = [&](const Words& more) {
      Words words = job;
      words.insert(words.end(), more.begin(), more.end());
      return words;
    };
    switch (random_() % 9) {
      case 0:
      case 1:
        return attempt({"solve", any_of(asked), "--facts", store, "--moves", any_of({"any", "none", "least"}),
                        "--max-move", any_of({"9", "40", "1000"})});
      case 2:
        return attempt(with({"--stop-after", any_of({"1ms", "30ms", "1h"}), "--save-every", "0"}));
      case 3:
        for (const char* shard : {"0/2", "1/2"}) attempt(with({"--shard", shard}));
        return attempt({"merge", "job.toml", "--output", output, "--partial"});
      case 4:
        return attempt(with({"--reuse", any_of(kOutputs), "--overwrite"}));
      case 5:
        return attempt({"facts", store, "--add", store == "a" ? "b" : "a"});
      case 6:
        return attempt({"facts", store, "--add", output});
      case 7:
        return attempt({"facts", store, "--compact"});
      default:
        try {
          solver.solve(at(any_of(asked)), {.search = {.moves = Moves::any}});
          solver.save();
        } catch (const Contradiction&) {
          history_ += "\nthe Solver met a contradiction";
        }
    }
  }

  // Those that cannot reach the planted position. A store that contradicts itself cannot be exported.
  static std::vector<Json> independent_facts(const std::string& store, const Position& planted) {
    std::vector<Json> facts;
    Sources sources;
    FactStore(store, {}).read(sources, [&](const FactRecord& record) {
      const auto is_member = [&](Number number) { return planted.contains(number); };
      if (record.known.fact.outcome != Outcome::unknown && !std::ranges::all_of(record.position, is_member))
        facts.emplace_back(record.position);
    });
    return facts;
  }

  void expect_true_and_whole(const std::string& store, const std::vector<Json>& kept) {
    std::set<Json> decided;
    const Finished exported = sylver({"facts", store, "--format", "json"});
    ASSERT_EQ(exported.status, 0) << exported.error << history_;
    for (const Json& row : exported.rows()) {
      expect_true(row);
      if (row["outcome"] != "unknown") decided.insert(row["position"]);
    }
    for (const Json& position : kept) EXPECT_TRUE(decided.contains(position)) << position << history_;
  }

  void expect_true(const Json& row) {
    if (row["outcome"] == "unknown") return;
    ++decided_;
    const auto outcome_of = [&](const Position& position) {
      return to_string(clean_.solve(position, {.search = {.moves = Moves::none}}).outcome);
    };
    const Position position(row["position"].get<Numbers>());
    EXPECT_EQ(row["outcome"], outcome_of(position)) << row << history_;
    for (const Number move : row["winning_moves"].is_null() ? Json::array() : row["winning_moves"])
      EXPECT_EQ(outcome_of(position.play(move)), "P") << row << history_;
  }

  std::mt19937 random_;
  std::string history_;
  Solver clean_;
};
using AnyHistorySlow = AnyHistory;

TEST_F(AnyHistorySlow, LeavesNothingFalseAfterAWithdrawalAndLosesNothingIndependent) {
  const std::vector<Falsehood> falsehoods{
      {"10 16 24 28", kFalselyP, {"10 16 24", "10 16 28", "10 24 28", "6 9", "7 9", "8 14"}},
      {"9 12", {.decided_to = 6}, {"9 12", "9", "12", "4 5", "6 9", "8 14"}},
      {"9 12 15", kFalselyP, {"9 15", "12 15", "9 12", "8 10 12", "5 7"}},
      {"8 9 11 13", Fact::with_all_moves({}, Reason::sweep), {"8 9 11", "9 11 13", "8 11 13", "4 6", "7 9"}}};
  for (const Falsehood& falsehood : falsehoods) {
    const Fact truth = Fact::with_some_moves(solve(at(falsehood.position)).winning_moves, Reason::search);
    ASSERT_TRUE(falsehood.fact.contradiction_with(truth)) << falsehood.position << " is no falsehood";
    for (unsigned seed = 1; seed <= 5; ++seed) live(falsehood, seed);
  }
  EXPECT_GT(decided_, 1000);
}

}  // namespace
}  // namespace sylver
