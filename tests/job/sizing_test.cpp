#include "support/jobs.hpp"

namespace sylver {
namespace {

using Sizing = InFolder;

constexpr const char* kSlurm = "[slurm]\nshards = 2\ncpus = 1\nmemory = '1G'\ntime = '10m'\n";

TEST_F(Sizing, NamesWhatWillNotFitAndSuggestsValuesThatDo) {
  const std::string table = list_of("'16 40 90'") + "time_limit = 'none'\n";
  const std::string plan = run(kSlurm + table, {"--dry-run"}).out;
  EXPECT_THAT(plan, HasSubstr("t: {16,40,90} will not fit [slurm] memory = 1.0 GiB"));
  EXPECT_THAT(plan, testing::ContainsRegex("will need about [0-9.]+ GiB on the disk, and will take longer"));
  EXPECT_THAT(run(kSlurm + table, {"--dry-run", "--disk", "1G"}).out,
              HasSubstr("by the limit disk = 1.0 GiB"));
  // It would, but for the disk.
  EXPECT_THAT(plan, HasSubstr("will not fit [slurm] time"));
  EXPECT_THAT(sylver({"status", "job.toml", "--submission", "show"}).error,
              HasSubstr("warning: t: {16,40,90} will not fit"));

  const std::size_t section = plan.find("  [slurm]\n");
  const Finished again =
      run(plan.substr(section, plan.find("\n\n", section) - section) + "\n" + table, {"--dry-run"});
  EXPECT_EQ(again.status, 0) << again.error;
  EXPECT_THAT(again.out, Not(HasSubstr("Warning")));
}

TEST_F(Sizing, NamesTheRowsThatCannotBeEstimated) {
  const std::string plan = run(kSlurm + list_of("'4 5', '12 27', '1000 1001'"), {"--dry-run"}).out;
  EXPECT_THAT(plan, HasSubstr("{12,27} cannot be estimated"));
  EXPECT_THAT(plan, HasSubstr("{1000,1001} cannot be estimated, being too large"));
  EXPECT_THAT(run(list_of("'3', '12 27'"), {"--dry-run"}).out, HasSubstr("2 rows, such as {12,27}, cannot"));
  EXPECT_THAT(run(list_of("'22 23'"), {"--dry-run", "--time-limit", "1s"}).out,
              HasSubstr("will not fit the time limit"));
}

TEST_F(Sizing, GivesWhatASearchWithNoEstimateMayUseAndItsBestCandidates) {
  const std::string plan =
      run(kSlurm + list_of("'16 40'", "time_limit = '7h'\nmoves = 'any'"), {"--dry-run"}).out;
  EXPECT_THAT(plan, testing::ContainsRegex("t +1 +1 +up to 14 +up to 819 MiB"));
  EXPECT_THAT(plan, testing::ContainsRegex("best candidates in \\{16,40\\} are [0-9]+ \\(.* of core time"));
}

using SizingSlow = Sizing;

// With the shipped facts, every move that is left against this reply needs tens of gigabytes.
TEST_F(SizingSlow, SuggestsTheMemoryThatTheBestCandidatesNeed) {
  fs::copy(source_path("results/facts"), "facts");
  const std::string plan = run("facts = 'facts'\n" + list_of("'16 40'", "moves = 'any'"), {"--dry-run"}).out;
  EXPECT_THAT(plan, testing::ContainsRegex("memory = \"[0-9]{2,}G\""));
}

TEST_F(Sizing, ObeysAStop) {
  EXPECT_EQ(run("[[table]]\nname = 't'\nkind = 'replies'\nposition = '16'\nrange = '2..9000000'",
                {"--dry-run", "--stop-after", "50ms"})
                .status,
            75);
}

}  // namespace
}  // namespace sylver
