#include <csignal>
#include <random>

#include "job/job_process.hpp"
#include "support/jobs.hpp"
#include "support/sweep_signature.hpp"

namespace sylver {
namespace {

using namespace std::chrono_literals;

using ResumingSlow = Resuming;
using Shards = Resuming;

TEST_F(ResumingSlow, KillsAtManyPointsLoseNothing) {
  const std::string expected = clean_contents(kMixedJob);
  std::mt19937 random(1884);
  int kills = 0;
  for (int status = -1; status != 0; ++kills) {
    Process process({"run", "job.toml", "--save-every", "0", "--threads", std::to_string(1 + kills % 3)});
    process.signal_after(std::chrono::milliseconds(20 + random() % 100 + 8 * kills * kills), SIGKILL);
    const Finished finished = process.wait();
    status = finished.status;
    ASSERT_TRUE(status == 0 || status == 128 + SIGKILL) << finished.out;
    EXPECT_THAT(finished.out, Not(HasSubstr("damaged")));
  }
  EXPECT_GT(kills, 3);
  EXPECT_TRUE(contents() == expected);
  EXPECT_FALSE(fs::exists(kWork));
}

TEST_F(ResumingSlow, SignalsSaveAndExit75) {
  const std::string expected = clean_contents(kMixedJob);
  for (const int signal : {SIGUSR1, SIGUSR2, SIGTERM, SIGHUP, SIGXCPU, SIGQUIT, SIGALRM, SIGINT}) {
    fs::remove_all(kWork);
    Process process({"run", "job.toml", "--threads", "1"});
    while (!fs::exists(fs::path(kWork) / "table-pairs.h5")) process.signal_after(2ms, 0);
    process.signal_after(50ms, signal);
    process.signal_after(1ms, signal);  // As `timeout` does.
    EXPECT_EQ(process.wait().status, 75) << signal;
  }
  EXPECT_THAT(sylver({"status", "job.toml"}).out, HasSubstr("The job is stopped"));
  int runs = 0;
  while (sylver({"run", "job.toml", "--stop-after", std::to_string(100 + 100 * runs) + "ms"}).status == 75)
    ASSERT_LT(++runs, 200);
  EXPECT_TRUE(contents() == expected);
}

TEST_F(ResumingSlow, AFullDiskIsNamedAndLosesNothing) {
  const std::string expected = clean_contents(kSmallJob);
  int failures = 0;
  for (long bytes = 0;; bytes += 6007) {
    const Finished finished = Process({"run", "job.toml", "--save-every", "0"}, bytes).wait();
    if (finished.status == 0) break;
    ASSERT_EQ(finished.status, 1) << finished.out;
    ASSERT_THAT(finished.out,
                testing::ContainsRegex("^(sylver: results/job.h5[^\n]*: cannot be written[^\n]*\n)+$"));
    ASSERT_FALSE(fs::exists("results/job.h5"));
    ++failures;
  }
  EXPECT_GT(failures, 5);
  EXPECT_EQ(contents(), expected);
}

// The fixture is a job of format 1 that is under way: one shard is finished, one was stopped in a sweep, one
// in a sieve, and one has saved rows and a table.
class OldWork : public Resuming {
 protected:
  static void restore() {
    fs::remove_all("results");
    fs::create_directory("results");
    fs::copy(source_path("tests/fixtures/work-1"), kWork);
  }
  static std::string finish() {
    std::string messages;
    for (int index = 0; index < 4; ++index) {
      const Finished finished = shard(index, 4);
      EXPECT_EQ(finished.status, 0) << finished.error;
      messages += finished.error;
    }
    const Finished merged = sylver({"merge", "job.toml"});
    EXPECT_EQ(merged.status, 0) << merged.error;
    return messages;
  }
};

using OldWorkSlow = OldWork;

// The fixture is what a sweep of {16,19} had saved when its memory ran out.
TEST_F(OldWorkSlow, ASweepOfVersionThreeGoesOn) {
  write("job.toml", list_of("'16 19'"));
  fs::create_directory("results");
  fs::copy(source_path("tests/fixtures/sweep-3"), kWork);
  const JobOptions options;
  const Job job = read_job("job.toml", options);
  const Workspace workspace(job, options);
  JobProcess(workspace, "whole").with_context_of(job.tables.front(), {}, [](const SearchContext& context) {
    Sweep sweep({{at("16 19")}}, context.memory);
    EXPECT_THROW(sweep.run(Budget(context, std::chrono::milliseconds(0))), LimitReached);
    EXPECT_GT(sweep.counts().p_positions, 10'000U);
    sweep.run(Budget(context, std::nullopt));
    const SearchContext unsaved{context.memory};
    Sweep afresh({{at("16 19")}}, context.memory);
    afresh.run(Budget(unsaved, std::nullopt));
    EXPECT_EQ(signature_of(sweep), signature_of(afresh));
  });
}

TEST_F(OldWorkSlow, OfVersionOneResumesAndEachDamagedFileIsNamedAndRedone) {
  const std::string expected = clean_contents(read_file(source_path("tests/fixtures/work-1.toml")));
  restore();
  const std::vector<fs::path> files = work_files();
  EXPECT_THAT(finish(),
              testing::MatchesRegex("([^\n]* is an unfinished search of an earlier release[^\n]*\n){2}"));
  EXPECT_EQ(work_files().size(), 5U) << "the plan and the shards";
  EXPECT_EQ(contents(), expected);

  std::mt19937 random(1884);
  for (const fs::path& file : files) {
    // These held the time of a work group, a sweep or a sieve, which start again.
    const std::string name = file.stem();
    if (name.starts_with("state-") && !name.ends_with("-f86145faf4c95bad957834af")) continue;
    restore();
    std::string bytes = read_file(file);
    const bool is_cut = random() % 2 == 0;
    if (is_cut) bytes.resize(random() % bytes.size());
    for (int flips = is_cut ? 0 : 20; flips > 0; --flips) bytes[random() % bytes.size()] ^= 0x10;
    write(file, bytes);
    const std::string messages = finish();
    EXPECT_TRUE(!is_cut || messages.find(file.filename()) != std::string::npos) << file;
    EXPECT_EQ(contents(), expected) << file;
  }
}

TEST_F(ResumingSlow, RowsAreSavedBeforeTheirGroupEnds) {
  const std::string job = "[[table]]\nname = 't'\nkind = 'list'\npositions = ['16', '4 6', '6']\n";
  ASSERT_EQ(run(job, {"--stop-after", kAfterTrivialRows}).status, 75);
  ASSERT_EQ(run(job, {"--time-limit", "0s"}).status, 0);
  EXPECT_EQ(table("t")[1]["outcome"], "P");
  EXPECT_EQ(table("t")[2]["winning_moves"], Json({4}));
}

TEST_F(Shards, FollowAChangeOfMethodOrExpectation) {
  const std::string job =
      "[[table]]\nname = 't'\nkind = 'list'\npositions = ['5 7']\nmoves = 'none'\n"
      "[[table]]\nname = 'c'\nkind = 'census'\ngenus = '1..3'\nkeep = 'counts'\n";
  ASSERT_EQ(run(job + "expect = 'genus < 9'", {"--shard", "0/1"}).status, 0);
  write("job.toml", job + "expect = 'genus < 3'");
  EXPECT_THAT(sylver({"merge", "job.toml"}).error, HasSubstr("the shards lack rows of the table c"));
  ASSERT_EQ(shard(0, 1, {"--no-theorems", "--engine", "reference"}).status, 0);
  EXPECT_THAT(sylver({"merge", "job.toml"}).out, HasSubstr("holds in 3 rows, fails in 4"));
  EXPECT_EQ(table("t")[0]["reason"], "reference");
}

TEST_F(Resuming, AnotherJobsCheckpointIsRefusedByName) {
  write("job.toml", kSmallJob);
  ASSERT_EQ(shard(0, 2).status, 0);
  const Finished refused = run(kSmallJob + std::string("moves = 'least'"));
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.error, HasSubstr("job.h5.work/plan.h5 belongs to a different job"));
  EXPECT_EQ(run(kSmallJob + std::string("moves = 'least'"), {"--overwrite"}).status, 0);
}

TEST_F(Resuming, ARaisedLimitRetriesOnlyTheLimitedRows) {
  const std::string job =
      "[[table]]\nname = 't'\nkind = 'list'\npositions = ['10 26 44', '8 30 34', '6 44 82', '11 13']\n";
  ASSERT_EQ(run(job, {"--max-move", "1000"}).status, 0);
  EXPECT_THAT(run(job, {"--max-move", "1000"}).error, HasSubstr("up to date"));
  ASSERT_EQ(run(job, {"--max-move", "3000"}).status, 0);
  EXPECT_EQ(table("t")[0]["winning_moves"], Json({2383}));
  EXPECT_EQ(table("t")[2]["searched_to"], 3000);
  // With no time at all, only rows that are kept can be decided.
  ASSERT_EQ(run(job, {"--time-limit", "0s"}).status, 0);
  EXPECT_EQ(table("t")[0]["outcome"], "N");
  EXPECT_EQ(table("t")[1]["limit"], "time");
  EXPECT_EQ(table("t")[2]["winning_moves"], Json({4}));
  EXPECT_EQ(table("t")[3]["moves_complete"], true);
}

TEST_F(Resuming, ReuseTakesOverWhatAnswersTheNewQuestion) {
  const auto job = [](int last) {
    return "[[table]]\nname = 't'\nkind = 'family'\nposition = '{9,10,n}'\nfor = 'n = 11.." +
           std::to_string(last) + "'\n";
  };
  const auto decided = [&](const std::string& old_file) {
    EXPECT_EQ(run(job(16), {"--reuse", old_file, "--overwrite", "--time-limit", "0s"}).status, 0);
    const std::vector<Json> rows = table("t");
    return std::count_if(rows.begin(), rows.end(),
                         [](const Json& row) { return row["limit"].is_null() && row["outcome"] == "N"; });
  };
  ASSERT_EQ(run(job(12), {"--output", "all.h5"}).status, 0);
  ASSERT_EQ(run(job(12), {"--output", "least.h5", "--moves", "least"}).status, 0);
  EXPECT_EQ(decided("all.h5"), 2);
  EXPECT_EQ(decided("least.h5"), 0);
}

TEST_F(Shards, MergeToTheSameTablesForAnyCount) {
  const std::string expected = clean_contents(kSmallJob);
  for (const int count : {1, 3, 12}) {
    fs::remove_all("results");
    for (int index = count - 1; index >= 0; --index) ASSERT_EQ(shard(index, count).status, 0);
    EXPECT_THAT(sylver({"status", "job.toml"}).out, HasSubstr("ready for sylver merge"));
    ASSERT_EQ(sylver({"merge", "job.toml"}).status, 0);
    EXPECT_EQ(contents(), expected);
  }
}

TEST_F(Shards, MergeNamesMissingDuplicateAndForeignOnes) {
  const std::string expected = clean_contents(kSmallJob);
  ASSERT_EQ(
      run(kSmallJob + std::string("moves = 'least'"), {"--output", "other.h5", "--shard", "3/4"}).status, 0);
  write("job.toml", kSmallJob);
  ASSERT_EQ(shard(1, 4).status, 0);
  EXPECT_EQ(shard(0, 5).status, 2);
  EXPECT_EQ(shard(4, 4).status, 2);
  fs::copy(fs::path(kWork) / "shard-1-of-4.h5", fs::path(kWork) / "shard-2-of-4.h5");
  fs::copy("other.h5.work/shard-3-of-4.h5", kWork);
  const Finished refused = sylver({"merge", "job.toml"});
  EXPECT_EQ(refused.status, 1);
  EXPECT_THAT(refused.error, HasSubstr("missing or unfinished: shard 0 of 4"));
  EXPECT_THAT(refused.error, HasSubstr("shard-2-of-4.h5 is a duplicate of shard-1-of-4"));
  EXPECT_THAT(refused.error, HasSubstr("shard-3-of-4.h5 belongs to a different job"));
  EXPECT_FALSE(fs::exists("results/job.h5"));

  ASSERT_EQ(sylver({"merge", "job.toml", "--partial"}).status, 0);
  EXPECT_EQ(table("pairs").size(), table("pairs", "clean.h5").size());
  EXPECT_THAT(contents(), HasSubstr("pending"));
  for (const int index : {0, 2, 3}) ASSERT_EQ(shard(index, 4, {"--overwrite"}).status, 0);
  ASSERT_EQ(sylver({"merge", "job.toml"}).status, 0);
  EXPECT_EQ(contents(), expected);
}

TEST_F(ResumingSlow, TwoProcessesOnOneShardDoNoHarm) {
  const std::string expected = clean_contents(kMixedJob);
  Process first({"run", "job.toml", "--shard", "0/1"});
  Process second({"run", "job.toml", "--shard", "0/1"});
  EXPECT_EQ(first.wait().status, 0);
  EXPECT_EQ(second.wait().status, 0);
  ASSERT_EQ(sylver({"merge", "job.toml"}).status, 0);
  EXPECT_TRUE(contents() == expected);
}

TEST_F(Shards, ThePlanSaysWhatCannotBeCut) {
  EXPECT_THAT(
      run("[slurm]\nshards = 8\n[[table]]\nname = 't'\nkind = 'census'\ngenus = '1..30'", {"--dry-run"}).out,
      HasSubstr("t cannot be usefully cut into 8 shards"));
}

}  // namespace
}  // namespace sylver
