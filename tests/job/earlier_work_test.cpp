// What a job takes over from stopped jobs, other jobs and earlier releases.
#include "support/edits.hpp"
#include "support/stores.hpp"

namespace sylver {
namespace {

using EarlierJobs = FactStores;

Numbers p_positions_by_genus(const std::vector<Json>& counts) {
  Numbers all;
  for (const Json& row : counts) all.push_back(row["unknown"] == 0 ? row["p_positions"].get<Number>() : -1);
  return all;
}

const Numbers kPPositionsByGenus{1, 0, 1, 0, 6, 0, 15, 1, 34};
const std::string kEndless = "[[table]]\nname = 'endless'\nkind = 'list'\npositions = ['16']\n";

TEST_F(EarlierJobs, APositionThatIsMissingFromCountsIsNotN) {
  const std::string census = table_with("census", "genus = '1..9'\nkeep = 'counts'");
  ASSERT_EQ(run(census + kEndless, {"--stop-after", kAfterTrivialRows}).status, 75);
  write("job.toml", census + "expect = 'outcome == N'\n" + kEndless);
  EXPECT_THAT(sylver({"merge", "job.toml", "--partial"}).out, Not(HasSubstr("holds in 273 rows")));
  EXPECT_EQ(p_positions_by_genus(table("t_counts")), kPPositionsByGenus);
}

TEST_F(EarlierJobs, APositionThatOnlyAnotherTableListsAsPIsNotN) {
  const std::string job = table_with("census", "genus = '1..9'") + kEndless +
                          "[[table]]\nname = 'twin'\nkind = 'census'\ngenus = '1..9'\n";
  ASSERT_EQ(run(job, {"--stop-after", kAfterTrivialRows}).status, 75);
  ok({"merge", "job.toml", "--partial"});
  const std::vector<Json> finished = table("t");
  const std::vector<Json> twin = table("twin");
  ASSERT_EQ(p_positions_by_genus(table("t_counts")), kPPositionsByGenus);
  ASSERT_EQ(twin.size(), finished.size());
  for (std::size_t row = 0; row < twin.size(); ++row)
    EXPECT_TRUE(twin[row]["outcome"] == "unknown" || twin[row]["outcome"] == finished[row]["outcome"])
        << twin[row];
}

TEST_F(EarlierJobs, TheFalseCountsOfRelease12AreFlaggedAndCorrected) {
  const std::string fixture = source_path("tests/fixtures/result-1.2-census");
  fs::copy(fixture + ".h5", "old.h5");
  const Finished verified = sylver({"verify", "old.h5"});
  EXPECT_EQ(verified.status, 1);
  EXPECT_THAT(verified.out, HasSubstr("at genus 1 it counts 0 P-positions"));
  EXPECT_EQ(sylver({"run", fixture + ".toml", "--output", "old.h5", "--max-move", "20"}).status, 1);
  EXPECT_EQ(p_positions_by_genus(table("c_counts", "old.h5")), kPPositionsByGenus);
}

TEST_F(EarlierJobs, StoppedInEitherFormatGiveUpAllTheirRowsAndFacts) {
  write("job.toml", read_file(source_path("tests/fixtures/stopped.toml")));
  for (const std::string folder : {"work-1.2", "work-2"}) {
    fs::remove_all("results");
    fs::create_directory("results");
    fs::copy(source_path("tests/fixtures/" + folder), kWork, fs::copy_options::recursive);
    ok({"run", "job.toml", "--time-limit", "0s"});
    EXPECT_EQ(table("finished")[1]["winning_moves"], Json({8})) << folder;
    EXPECT_EQ(p_positions_by_genus(table("census_counts")), Numbers({1, 0, 1, 0, 6, 0, 15})) << folder;
    EXPECT_EQ(table("stopped")[1]["outcome"], "P") << folder;
    EXPECT_GT(table("stopped")[2]["searched_to"], 200) << folder;
    ok({"verify", "results/job.h5"});
  }
}

TEST_F(EarlierJobs, RowsThatNameNoSourcesAreComputedAgainAfterAWithdrawal) {
  const std::string fixture = source_path("tests/fixtures/result-1");
  fs::copy(fixture + ".h5", "old.h5");
  plant("4 10", {.decided_to = 9});
  const Words rerun{"run", fixture + ".toml", "--output", "old.h5", "--facts", "store"};
  EXPECT_THAT(ok(rerun).error, HasSubstr("up to date"));
  ok({"facts", "store", "--withdraw", kPlanted});
  EXPECT_THAT(ok(rerun).error, HasSubstr("names no sources"));
  EXPECT_EQ(contents("old.h5"), contents("old.h5.old"));
  fs::create_directory("other");
  fs::copy(std::string("store/withdrawn-") + kPlanted + ".h5", "other");
  ASSERT_EQ(run(list_of("'5 7'"), {"--reuse", "old.h5.old", "--facts", "other", "--time-limit", "0s"}).status,
            0);
  EXPECT_EQ(table("t")[0]["limit"], "time");
  EXPECT_THAT(ok(rerun).error, HasSubstr("up to date"));
}

TEST_F(EarlierJobs, SoAreRowsThatWereTakenFromThem) {
  plant("4 10", {.decided_to = 9});
  ASSERT_EQ(run(list_of("'5 7'"), {"--reuse", source_path("tests/fixtures/result-1.h5"), "--facts", "store"})
                .status,
            0);
  ok({"facts", "store", "--withdraw", kPlanted});
  ok({"run", "job.toml", "--time-limit", "0s"});
  EXPECT_EQ(table("t")[0]["limit"], "time");
}

// The store has {6,9} and the claim that {16,44,102} is P; {4,5} was solved and withdrawn. The result is that
// of {9,15} and {5,7}, made with the store.
TEST_F(EarlierJobs, AStoreAndAResultOfVersionTwoAreRead) {
  fs::copy(source_path("tests/fixtures/store-2"), "store");
  fs::copy(source_path("tests/fixtures/result-2.h5"), ".");
  EXPECT_EQ(recalled("6 9")["outcome"], "P");
  EXPECT_EQ(recalled("4 5")["moves_complete"], false);
  EXPECT_EQ(recalled("16 44", {"--assume"})["conditional_outcome"], "N");
  ok({"verify", "result-2.h5", "--strict"});
  ok({"facts", "store", "--withdraw", "solve {6,9}"});
  ASSERT_EQ(run(list_of("'9 15', '5 7'"), {"--reuse", "result-2.h5", "--time-limit", "0s"}).status, 0);
  EXPECT_EQ(table("t")[0]["outcome"], "unknown");
  EXPECT_EQ(table("t")[1]["winning_moves"], Json({8}));
}

TEST_F(EarlierJobs, SeveralAreReusedAndAStoppedOneToo) {
  ASSERT_EQ(run(list_of("'9 11'"), {"--output", "one.h5"}).status, 0);
  ASSERT_EQ(
      run(list_of("'7 9'") + kEndless, {"--output", "stopped.h5", "--stop-after", kAfterTrivialRows}).status,
      75);
  Words flags{"--reuse", "one.h5", "--reuse", "stopped.h5", "--time-limit", "0s"};
  ASSERT_EQ(run(list_of("'9 11', '7 9'"), flags).status, 0);
  EXPECT_EQ(table("t")[0]["winning_moves"], Json({13, 30}));
  EXPECT_EQ(table("t")[1]["winning_moves"], Json({19, 24}));
  flags.emplace_back("--dry-run");
  EXPECT_EQ(run(list_of("'9 11', '7 9'"), flags).status, 0);
  EXPECT_EQ(sylver({"run", "job.toml", "--reuse", "missing.h5", "--dry-run"}).status, 2);
}

TEST_F(EarlierJobs, OverwriteStartsAfreshOnceAndThenResumes) {
  const std::string job = list_of("'6 9'") + kEndless;
  ASSERT_EQ(run(job, {"--stop-after", kAfterTrivialRows}).status, 75);
  ASSERT_EQ(run(job, {"--overwrite", "--time-limit", "0s"}).status, 0);
  EXPECT_EQ(table("t")[0]["outcome"], "unknown");
  ASSERT_EQ(run(job, {"--overwrite", "--stop-after", kAfterTrivialRows}).status, 75);
  ASSERT_EQ(run(job, {"--overwrite", "--time-limit", "0s"}).status, 0);
  EXPECT_EQ(table("t")[0]["outcome"], "P");
}

TEST_F(EarlierJobs, ASubmissionWithOverwriteHasEveryShardToDo) {
  write("job.toml", list_of("'6 9'"));
  ASSERT_EQ(shard(0, 1).status, 0);
  ok({"merge", "job.toml"});
  const Words submission{"status", "job.toml", "--submission", "store", "--overwrite"};
  EXPECT_THAT(ok(submission).out, HasSubstr("missing"));
  ASSERT_EQ(shard(0, 1, {"--overwrite"}).status, 0);
  EXPECT_THAT(ok(submission).out, Not(HasSubstr("missing"))) << "it is the same fresh start";
  ok({"merge", "job.toml", "--overwrite"});
  EXPECT_THAT(ok(submission).out, HasSubstr("missing"));
}

TEST_F(EarlierJobs, EqualJobsGiveEqualFiles) {
  ASSERT_EQ(run(kSmallJob).status, 0);
  ok({"run", write("other.toml", kSmallJob), "--output", "again.h5"});
  EXPECT_TRUE(read_file("again.h5") == read_file("results/job.h5"));
}

TEST_F(EarlierJobs, StatusNamesTheMovesThatHaveFallen) {
  ASSERT_EQ(run(list_of("'16'"), {"--stop-after", kAfterTrivialRows}).status, 75);
  EXPECT_THAT(ok({"status", "job.toml"}).out,
              testing::ContainsRegex("t: \\{16\\}: [0-9]+ moves refuted, among them"));
}

TEST_F(EarlierJobs, ProgressNamesThemToo) {
  const std::stop_source stop;
  const auto progress = [&](std::string_view activity, double) {
    if (activity.find("{16}: ") != std::string_view::npos &&
        activity.find("refuted") != std::string_view::npos)
      stop.request_stop();
  };
  EXPECT_THROW(run_job(write("job.toml", list_of("'16'", "time_limit = '20s'")),
                       {.stop = stop.get_token(), .progress = progress}),
               Stopped);
}

TEST_F(EarlierJobs, PathsAreReadAsAShellWouldReadThem) {
  write("job.toml", "output = '~/out/r.h5'\nfacts = '${PLACE}/facts'\n[limits]\nscratch = '$PLACE/packs'\n" +
                        list_of("'8 14'"));
  const Finished finished =
      in_shell(
          "export HOME=$PWD/home PLACE=$PWD/place; $SYLVER run job.toml && $SYLVER solve 4 5 --facts=~/own "
          "--scratch='cost$$5' && $SYLVER export '~/out/r.h5'")
          .wait();
  EXPECT_EQ(finished.status, 0) << finished.out;
  for (const char* path : {"home/out/r.h5", "place/facts", "place/packs", "home/own", "cost$5"})
    EXPECT_TRUE(fs::exists(path)) << path;
  const Finished refused = in_shell("unset PLACE; $SYLVER run job.toml").wait();
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.out, HasSubstr("job.toml:2: facts: '${PLACE}/facts': the variable PLACE is not set"));
  EXPECT_FALSE(fs::exists("~"));
  EXPECT_EQ(sylver({"verify", "home/out/r.h5", "--strict"}).status, 0);
  write("node.toml", "[limits]\nscratch = '$ONLY_ON_A_NODE'\n" + list_of("'8 14'"));
  ok({"status", "node.toml", "--submission", "show"});
}

}  // namespace
}  // namespace sylver
