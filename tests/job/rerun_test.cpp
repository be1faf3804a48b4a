// Limits lose nothing: a rerun never makes a table worse, and with limits high enough it ends in that of a
// clean run.
#include <random>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "support/jobs.hpp"

namespace sylver {
namespace {

using Reruns = Resuming;
using RerunsSlow = Resuming;

std::string census_of(const std::string& genus, const std::string& keep) {
  return table_with("census", "genus = '" + genus + "'\nkeep = '" + keep + "'");
}

// The least winning move is 8, which is proved only with odd moves beyond 100.
const std::string kLateAnswer =
    table_with("replies", "position = '12 16 18 22'\nrange = '26..26'\nmoves = 'least'\nno_theorems = true");

TEST_F(Reruns, AnInvariantThatWasNotComputedIsUndecided) {
  const std::string huge = table_with(
      "quiet-end", "base = ['3 4']\na = '16777217..16777217'\nb = '16777219..16777219'\nmoves = 'none'");
  EXPECT_THAT(run(huge + "expect = 'quiet_end == predicted'").out, HasSubstr("fails in 0, undecided in 1"));
  ASSERT_EQ(run(huge + "where = 'quiet_end'", {"--overwrite"}).status, 0);
  EXPECT_EQ(table("t").size(), 1U);
  ASSERT_EQ(run(list_of("'4 6'", "where = 'quiet_end'"), {"--overwrite"}).status, 0);
  EXPECT_THAT(table("t"), IsEmpty()) << "it does not apply to an infinite position";
}

TEST_F(Reruns, AnAnswerThatMayNotBeLeastIsUndecided) {
  EXPECT_THAT(run(kLateAnswer + "expect = 'answer == 8'", {"--max-move", "100"}).out,
              HasSubstr("fails in 0, undecided in 1"));
  EXPECT_THAT(run(kLateAnswer + "expect = 'answer == 8'").out, HasSubstr("holds in 1 row"));
}

TEST_F(Reruns, ARowThatWhereMayYetAdmitKeepsItsTableIncomplete) {
  for (const std::string& job :
       {list_of("'8 30 34', '4 5'", "where = 'outcome != unknown'"), kLateAnswer + "where = 'answer == 8'",
        list_of("'8 30 34'", "where = 'moves_complete'")}) {
    fs::remove_all("results");
    const std::string expected = clean_contents(job);
    EXPECT_EQ(run(job, {"--max-move", "100", "--strict"}).status, 1) << job;
    EXPECT_EQ(run(job, {"--strict"}).status, 0) << job;
    EXPECT_EQ(contents(), expected);
  }
}

TEST_F(Reruns, ARowThatWasProvedAndDroppedStaysDecided) {
  const std::string job = list_of("'10 26 44', '6 44 82', '8 30 34'", "where = 'outcome == P'");
  ASSERT_EQ(run(job, {"--max-move", "3000", "--time-limit", "1m"}).status, 0);
  ASSERT_EQ(table("t").size(), 1U);
  fs::remove_all(fs::path(kWork) / "facts");
  ASSERT_EQ(run(job, {"--max-move", "100", "--time-limit", "2m"}).status, 0);
  ASSERT_EQ(table("t").size(), 1U);
  EXPECT_EQ(table("t")[0]["searched_to"], 3000);
}

TEST_F(RerunsSlow, ANimValueKeepsItsLimitUntilItIsComputed) {
  const std::string job = list_of("'13 17'", "nim = true");
  for (const char* memory : {"4M", "5M"}) EXPECT_EQ(run(job, {"--strict", "--memory", memory}).status, 1);
  EXPECT_EQ(table("t")[0]["moves_complete"], true);
  EXPECT_EQ(run(job, {"--strict", "--memory", "500M"}).status, 0);
  EXPECT_EQ(table("t")[0]["nim_value"], solve(at("13 17"), {.nim = true}).nim_value.value());
}

TEST_F(Reruns, ATableOfAGameGivesTheLeastMove) {
  ASSERT_EQ(
      run(table_with("game", "game = 'nim'\nfor = 'n = 1..1'\narguments = '6, 5, 4, n'\nmoves = 'least'"))
          .status,
      0);
  EXPECT_EQ(table("t")[0]["winning_moves"], Json({2}));
  EXPECT_EQ(table("t")[0]["move_heaps"], Json({2}));
}

TEST_F(Reruns, ALaterTableSettlesARowOfAnEarlierOne) {
  ASSERT_EQ(run(list_of("'16 22'", "time_limit = '0s'\nmoves = 'any'") +
                "[[table]]\nname = 'u'\nkind = 'list'\npositions = ['12 16 22']")
                .status,
            0);
  EXPECT_EQ(table("t")[0]["winning_moves"], Json({12}));
  EXPECT_FALSE(fs::exists(kWork));
}

TEST_F(RerunsSlow, ASweepAndASieveGoOnAfterALimit) {
  for (const std::string engine : {"sweep", "sieve"}) {
    fs::remove_all("results");
    const std::string job = list_of("'16 26 62 85 98 134'", "engine = '" + engine + "'");
    ASSERT_EQ(run(job, {"--memory", "4M", "--disk", engine == "sweep" ? "0" : "1G", "--threads", "1"}).status,
              0);
    ASSERT_EQ(table("t")[0]["limit"], "memory") << engine;
    std::uintmax_t saved_bytes = 0;
    for (const auto& entry : fs::recursive_directory_iterator(kWork))
      saved_bytes += entry.is_regular_file() ? entry.file_size() : 0;
    EXPECT_GT(saved_bytes, 100'000U) << engine;
    ASSERT_EQ(run(job, {"--memory", "1G"}).status, 0);
    EXPECT_EQ(table("t")[0]["outcome"], "P");
    EXPECT_FALSE(fs::exists(kWork));
  }
}

TEST_F(RerunsSlow, ACensusNeverGetsWorse) {
  for (const char* keep : {"counts", "P", "all"}) {
    fs::remove_all("results");
    ASSERT_EQ(run(census_of("1..22", keep), {"--memory", "130K", "--disk", "0", "--threads", "1"}).status, 0);
    const std::vector<Json> first = table("t_counts");
    ASSERT_EQ(first[9]["unknown"], 0);
    ASSERT_NE(first.back()["unknown"], 0);
    fs::remove_all(kWork);
    ASSERT_EQ(run(census_of("1..22", keep), {"--memory", "1G", "--time-limit", "0s"}).status, 0);
    const std::vector<Json> second = table("t_counts");
    for (std::size_t row = 0; row < first.size(); ++row)
      EXPECT_TRUE(first[row]["unknown"] != 0 || first[row] == second[row]) << keep << row;
    EXPECT_EQ(sylver({"verify", "results/job.h5", "--sample", "0"}).status, 0) << keep;
  }
}

TEST_F(Reruns, ACensusIsReused) {
  for (const char* keep : {"counts", "P", "all"}) {
    ASSERT_EQ(run(census_of("1..14", keep), {"--overwrite"}).status, 0);
    std::vector<Json> counts = table("t_counts");
    ASSERT_EQ(
        run(census_of("1..15", keep), {"--overwrite", "--reuse", "results/job.h5", "--time-limit", "0s"})
            .status,
        0);
    counts.push_back(table("t_counts").back());
    EXPECT_EQ(table("t_counts"), counts) << keep;
  }
}

TEST_F(Reruns, ACensusBeyondItsLimitIsNeitherCountedNorListedToTheEnd) {
  ASSERT_EQ(run(census_of("1..44", "P"), {"--time-limit", "0s"}).status, 0);
  EXPECT_EQ(table("t_counts")[4]["positions"], 12);
  EXPECT_TRUE(table("t_counts").back()["positions"].is_null());
  EXPECT_LT(table("t").size(), 40'000U);
  EXPECT_EQ(sylver({"verify", "results/job.h5", "--sample", "0"}).status, 0);
  EXPECT_EQ(sylver({"plot", "results/job.h5", "--table", "t_counts", "--output", "t.svg"}).status, 0);
}

TEST_F(Reruns, ACheckKeepsWhatItCannotReachAndSaysWhatItConfirmed) {
  const std::string job = list_of("'5 7', '13 17', '8 30 34'");
  ASSERT_EQ(run(job).status, 0);
  const std::string expected = contents();
  EXPECT_THAT(run(job, {"--engine", "reference", "--memory", "1M", "--max-move", "20"}).error,
              HasSubstr("confirmed 1 row of the earlier run; it met a limit in 2 more"));
  EXPECT_EQ(contents(), expected);
}

TEST_F(Reruns, AReusedListStaysComplete) {
  ASSERT_EQ(run(list_of("'4 5', '9 11'"), {"--output", "old.h5"}).status, 0);
  ASSERT_EQ(run(list_of("'4 5', '9 11'"), {"--moves", "any", "--reuse", "old.h5"}).status, 0);
  EXPECT_EQ(contents(), contents("old.h5"));
}

TEST_F(Reruns, AStoppedJobGivesItsRowsSoFar) {
  ASSERT_EQ(run(kSmallJob + list_of("'4 6', '16', '5 7'"), {"--stop-after", "1.5s", "--moves", "any"}).status,
            75);
  const auto expect_rows = [] {
    EXPECT_EQ(table("pairs")[0]["winning_moves"], Json({11}));
    EXPECT_EQ(table("t")[0]["outcome"], "P");
    EXPECT_EQ(table("t")[1]["limit"], "pending");
    EXPECT_THAT(table("t")[1]["open_moves"], Not(IsEmpty()));
  };
  expect_rows();
  EXPECT_THAT(sylver({"explain", "results/job.h5", "--table", "t", "--max-move", "5"}).out,
              HasSubstr("{16}"));
  EXPECT_EQ(sylver({"plot", "results/job.h5", "--table", "pairs", "--output", "pairs.svg"}).status, 0);
  EXPECT_FALSE(fs::exists("results/job.h5"));
  EXPECT_THAT(sylver({"merge", "job.toml", "--moves", "any"}).error, HasSubstr("--partial"));
  ASSERT_EQ(sylver({"merge", "job.toml", "--partial", "--moves", "any"}).status, 0);
  EXPECT_TRUE(fs::exists("results/job.h5"));
  expect_rows();
}

TEST_F(Reruns, TheUsersOwnFilesInALinkedWorkFolderStay) {
  fs::create_directories("mine/scratch-notes");
  fs::create_directory("results");
  fs::create_directory_symlink("../mine", kWork);
  ASSERT_EQ(run(kSmallJob, {"--output", "mine/table-2.h5"}).status, 0);
  const Words names{write("mine/planar.h5", "x"), write("mine/lock-picks", "x"),
                    write("mine/scratch-notes/a", "x"), "mine/table-2.h5"};
  ASSERT_EQ(run(kSmallJob).status, 0);
  for (const std::string& name : names) EXPECT_TRUE(fs::exists(name)) << name;
}

// Whether `later` says all that `earlier` does.
bool is_no_worse(const Json& earlier, const Json& later) {
  const Numbers moves = later["winning_moves"];
  return (earlier["outcome"] == "unknown" || earlier["outcome"] == later["outcome"]) &&
         std::ranges::includes(moves, Numbers(earlier["winning_moves"])) &&
         (earlier["moves_complete"] == false || later["moves_complete"] == true) &&
         (!earlier["limit"].is_null() || later["limit"].is_null()) &&
         (earlier["searched_to"].is_null() || later["searched_to"].is_null() ||
          later["searched_to"] >= earlier["searched_to"]);
}

TEST_F(RerunsSlow, AnySequenceOfLimitsStopsAndShardsEndsInTheTableOfACleanRun) {
  const std::string job =
      list_of("'8 30 34', '10 26 44', '12 16 22', '13 17', '14 15', '9 11', '12 16 18 22 26', '8 34 36'") +
      "[[table]]\nname = 'least'\nkind = 'replies'\nposition = '12'\nrange = '2..19'\nmoves = 'least'\nwhere "
      "= ['gcd <= 2', 'answer != 5']\n"
      "[[table]]\nname = 'nim'\nkind = 'family'\nposition = '{9, n}'\nfor = 'n = 10..14 step 1'\nwhere = "
      "'gcd == 1'\nnim = true\n"
      "[[table]]\nname = 'census'\nkind = 'census'\ngenus = '1..16'\nkeep = 'P'\n";
  const std::string expected = clean_contents(job);
  for (unsigned seed = 1; seed <= 6; ++seed) {
    std::mt19937 random(seed);
    const auto any_of = [&](const Words& words) { return words[random() % words.size()]; };
    fs::remove_all("results");
    std::vector<Json> before;
    std::string history = "seed " + std::to_string(seed);
    for (int step = 0; step < 8; ++step) {
      Words flags{"--max-move",   any_of({"30", "100", "3000", "100000"}),
                  "--time-limit", any_of({"0s", "3ms", "20ms", "1m"}),
                  "--memory",     any_of({"100K", "1M", "1G"}),
                  "--threads",    any_of({"1", "2"}),
                  "--stop-after", any_of({"5ms", "40ms", "150ms", "1h", "1h"}),
                  "--save-every", any_of({"0", "1m"})};
      const bool is_sharded = random() % 3 == 0;
      history += fmt::format("\n{} {}", fmt::join(flags, " "), is_sharded ? "in shards" : "");
      bool were_all_stopped = true;
      for (int index = 0; index < (is_sharded ? 3 : 1); ++index) {
        const Finished finished = is_sharded ? shard(index, 3, flags) : run(job, flags);
        were_all_stopped &= finished.status == 75;
        ASSERT_TRUE(finished.status == 0 || finished.status == 75) << finished.error << history;
      }
      if (is_sharded) {
        // On a busy machine every shard may be stopped before it has a plan.
        const Finished merged = sylver({"merge", "job.toml", "--partial"});
        ASSERT_TRUE(merged.status == 0 ||
                    (were_all_stopped && merged.error.find("there are no shards") != std::string::npos))
            << merged.error << history;
      }
      if (!fs::exists("results/job.h5")) continue;
      const std::vector<Json> now = table("t");
      for (std::size_t row = 0; row < before.size(); ++row)
        EXPECT_TRUE(is_no_worse(before[row], now[row])) << before[row] << '\n' << now[row] << history;
      before = now;
    }
    const Finished last = run(job, {"--strict", "--time-limit", "none"});
    EXPECT_EQ(last.status, 0) << last.out << last.error << history;
    EXPECT_EQ(contents(), expected) << history;
  }
}

}  // namespace
}  // namespace sylver
