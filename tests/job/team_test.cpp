#include <deque>

#include "job/plan.hpp"
#include "job/store/shard_team.hpp"
#include "support/jobs.hpp"
#include "support/stores.hpp"

namespace sylver {
namespace {

class Teams : public Resuming {
 protected:
  static std::vector<std::size_t> rows_by_shard(const std::string& job, int shards) {
    std::vector<std::size_t> rows(shards);
    for (const PlannedGroup& some : make_plan(read_job(write("job.toml", job), {}), shards, {}).groups)
      rows[some.shard] += some.group.rows.size();
    return rows;
  }
};
using TeamsSlow = Teams;

TEST_F(Teams, OneHardRowGoesToEveryShardAndLargeSievesToOneEach) {
  EXPECT_THAT(rows_by_shard(list_of("'16 40'"), 8), testing::Each(1));
  EXPECT_THAT(rows_by_shard(list_of("'16 38 72', '16 36 46 56', '16 34 58 60', '20 24 26 28 38'"), 2),
              testing::Each(testing::Ge(1)));
  EXPECT_THAT(rows_by_shard(list_of("'16 38 72'"), 2), testing::UnorderedElementsAre(0, 1));
}

TEST_F(Teams, AStepGoesToOneShardUntilItLetsGoOrIsLongDead) {
  const JobOptions options;
  const Job job = read_job(write("job.toml", list_of("'16 40'")), options);
  const Workspace workspace(job, options);
  Knowledge knowledge({});
  ShardTeam first(workspace, {0, 2}, knowledge);
  ShardTeam second(workspace, {1, 2}, knowledge);
  EXPECT_TRUE(first.take(at("16 40 98")));
  EXPECT_FALSE(second.take(at("16 40 98")));
  EXPECT_TRUE(second.take(at("16 40 106")));
  first.release_all();
  EXPECT_TRUE(second.take(at("16 40 98")));
  for (const auto& step : fs::directory_iterator(fs::path(kWork) / "steps"))
    fs::last_write_time(step, fs::file_time_type::clock::now() - std::chrono::hours(1));
  EXPECT_TRUE(first.take(at("16 40 106")));
}

TEST_F(TeamsSlow, ShardsOnOneRowAllStopAtTheAnswer) {
  write("job.toml", list_of("'16 26'", "moves = 'any'"));
  std::deque<Process> shards;
  for (const char* shard : {"0/3", "1/3", "2/3"})
    shards.emplace_back(Words{"run", "job.toml", "--threads", "1", "--shard", shard, "--time-limit", "10m"});
  for (Process& process : shards) {
    const Finished finished = process.wait();
    EXPECT_THAT(finished.out, HasSubstr("0 P, 1 N and 0 unknown"));
  }
  ASSERT_EQ(sylver({"merge", "job.toml"}).status, 0);
  EXPECT_EQ(solve(Position({16, 26, table("t")[0]["winning_moves"][0]})).outcome, Outcome::P);
}

TEST_F(TeamsSlow, ShardsNeverWaitForOneAnotherForEver) {
  write("job.toml", list_of("'12 27'", "max_move = 1000\ntime_limit = 'none'"));
  std::deque<Process> shards;
  for (const char* shard : {"0/3", "1/3", "2/3"})
    shards.emplace_back(Words{"run", "job.toml", "--threads", "1", "--shard", shard});
  for (Process& process : shards) EXPECT_EQ(process.wait().status, 0);
}

TEST_F(TeamsSlow, ALongSieveIsGivenUpOnceAnotherProcessSettlesItsQuestion) {
  // Without that it would take hours.
  Process searching(
      {"solve", "16 40 98", "--moves", "none", "--facts", "store", "--time-limit", "none", "--threads", "1"});
  searching.signal_after(std::chrono::seconds(1), 0);
  plant("16 40 98", {Outcome::N, Reason::search});
  EXPECT_THAT(searching.wait().out, HasSubstr("{16,40,98} is N"));
}

}  // namespace
}  // namespace sylver
