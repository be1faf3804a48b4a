// Stores that are shared, exchanged, and used by thousands of runs.
#include <deque>

#include <fmt/format.h>
#include <unistd.h>

#include "search/knowledge.hpp"
#include "support/stores.hpp"

namespace sylver {
namespace {

using DailyUse = FactStores;
using DailyUseSlow = FactStores;

// Root may read and write anything, unless it gives that right up.
std::string as_user() {
  return geteuid() == 0 ? "setpriv --bounding-set=-dac_override,-dac_read_search " : "";
}

TEST_F(DailyUse, AReadOnlyStoreIsReadAndTheLastStoreTakesTheNewFacts) {
  ok({"solve", "6 9", "--facts", "installed"});
  write("job.toml", list_of("'6 9'"));
  const Finished finished =
      in_shell(fmt::format("chmod a-w installed; {0}$SYLVER solve 6 9 --facts installed --time-limit 0s && "
                           "{0}$SYLVER run job.toml --facts installed --time-limit 0s && "
                           "{0}$SYLVER solve 4 5 --facts installed --facts store; chmod u+w installed",
                           as_user()))
          .wait();
  EXPECT_THAT(finished.out,
              testing::AllOf(HasSubstr("{6,9} is P"), HasSubstr("1 P"), HasSubstr("read-only")));
  EXPECT_EQ(files_in("installed"), 1);
  EXPECT_EQ(recalled("4 5")["winning_moves"], Json({11}));
  EXPECT_THAT(sylver({"solve", "4 5", "--facts", "mistyped", "--facts", "store"}).error,
              HasSubstr("mistyped is no store"));
}

TEST_F(DailyUse, NewFilesAreAsReadableAsTheirFolderAndAnUnreadableOneIsSkipped) {
  fs::create_directory("store");
  fs::permissions("store", fs::perms::owner_all | fs::perms::group_all);
  ASSERT_EQ(in_shell("umask 077; $SYLVER solve 4 5 --facts store").wait().status, 0);
  const fs::path file = fs::directory_iterator("store")->path();
  EXPECT_EQ(fs::status(file).permissions(),
            fs::perms::owner_read | fs::perms::owner_write | fs::perms::group_read);
  fs::permissions(file, fs::perms::none);
  const Finished finished = in_shell(as_user() + "$SYLVER solve 5 7 --facts store").wait();
  EXPECT_EQ(finished.status, 0);
  EXPECT_THAT(finished.out, HasSubstr("it is skipped"));
}

TEST_F(DailyUse, AFileThatFailsOnceIsReadAgain) {
  ok({"solve", "6 9", "--facts", "store"});
  EXPECT_THAT(in_shell("UNREADABLE=.h5 $FAULTY $SYLVER solve 6 9 --facts store --time-limit 0s").wait().out,
              testing::StartsWith("{6,9} is P"));
}

TEST_F(DailyUse, ManyRunsLeaveFewFilesAndAllTheirFacts) {
  for (int n = 5; n < 65; n += 2) ok({"solve", "4", std::to_string(n), "--facts", "store"});
  EXPECT_LE(files_in("store"), 7);
  for (int n = 5; n < 65; n += 2) EXPECT_EQ(recalled("4 " + std::to_string(n))["moves_complete"], true) << n;
}

TEST_F(DailyUse, AnExchangeOfNothingNewWritesNothing) {
  ok({"solve", "4 5", "--facts", "a"});
  ok({"solve", "5 7", "--facts", "b"});
  const auto exchange = [] {
    ok({"facts", "a", "--add", "b"});
    ok({"facts", "b", "--add", "a"});
    std::set<fs::path> files(fs::recursive_directory_iterator("."), {});
    return files;
  };
  const std::set<fs::path> after_first = exchange();
  EXPECT_EQ(exchange(), after_first);
  EXPECT_EQ(recalled("4 5", {}, "b")["winning_moves"], Json({11}));
}

TEST_F(DailyUse, AFactThatTwoSourcesFoundOutlivesEither) {
  ok({"solve", "6 9", "--facts", "store"});
  ok({"explain", "6 9", "--facts", "other"});
  ok({"facts", "store", "--add", "other", "--compact"});
  ok({"facts", "store", "--withdraw", "solve {6,9}"});
  EXPECT_EQ(recalled("6 9")["outcome"], "P");
}

TEST_F(DailyUseSlow, SearchesGoOnBesideCompactions) {
  ok({"solve", "6 9", "--facts", "store"});
  std::deque<Process> loops;
  for (const char* line :
       {"for n in $(seq 5 2 81); do $SYLVER solve 4 $n --facts store >/dev/null || exit; done",
        "for n in $(seq 40); do $SYLVER solve 6 9 --facts store --time-limit 0s --strict "
        ">/dev/null || exit; done",
        "for n in $(seq 40); do $SYLVER facts store --compact >/dev/null || exit; done"})
    loops.emplace_back(Words{std::string("SYLVER=") + SYLVER_PROGRAM, "bash", "-c", line}, std::nullopt,
                       "env");
  for (Process& loop : loops) {
    const Finished finished = loop.wait();
    EXPECT_EQ(finished.status, 0) << finished.out;
  }
  for (int n = 5; n <= 81; n += 2) EXPECT_EQ(recalled("4 " + std::to_string(n))["moves_complete"], true) << n;
}

TEST_F(DailyUse, CompactionRemovesWhatKilledWritersHaveLeft) {
  ok({"solve", "4 5", "--facts", "store"});
  const std::string dead = write("store/.sylver-2147483647-0badf00d.tmp", "half");
  const std::string alive = write(fmt::format("store/.sylver-{}-0badf00d.tmp", getpid()), "half");
  ok({"facts", "store", "--compact"});
  EXPECT_FALSE(fs::exists(dead));
  EXPECT_TRUE(fs::exists(alive));
}

TEST_F(DailyUseSlow, AStoreThatDoesNotFitTheMemoryIsRefused) {
  std::vector<FactRecord> records;
  for (Number n = 0; n < 250'000; ++n)
    records.push_back({{2, 2 * n + 5}, {{Outcome::N, Reason::sweep}, {0}}});
  FactStore("store", {}).write(Sources(), records);
  EXPECT_THAT(sylver({"solve", "4 5", "--facts", "store", "--memory", "1M"}).error, HasSubstr("do not fit"));
  ok({"solve", "4 5", "--facts", "store", "--memory", "100M"});
}

TEST_F(DailyUse, AStoreThatIsNamedOnResumingGetsTheWorkFoldersFacts) {
  const std::string job = list_of("'8 30 34'", "max_move = 3000");
  ASSERT_EQ(run(job).status, 0);
  fs::remove("results/job.h5");
  ASSERT_EQ(run(job, {"--facts", "store", "--time-limit", "0s"}).status, 0);
  EXPECT_EQ(table("t")[0]["searched_to"], 3000);
  EXPECT_EQ(recalled("4 6")["outcome"], "P");
}

TEST_F(DailyUse, ARefutationKeepsItsAnswer) {
  ok({"solve", "20 31", "--moves", "least", "--time-limit", kAfterTrivialRows, "--facts", "store"});
  ok({"solve", "15 24", "--max-move", "17", "--facts", "store"});
  int refutations = 0;
  for (const Json& row : ok({"facts", "store", "--format", "json", "--where", "gcd == 1"}).rows()) {
    if (row["outcome"] != "N" || row["reason"] != "sweep") continue;
    ++refutations;
    EXPECT_THAT(row["winning_moves"], Not(IsEmpty())) << row;
  }
  EXPECT_GT(refutations, 0);
}

}  // namespace
}  // namespace sylver
