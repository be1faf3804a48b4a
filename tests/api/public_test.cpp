// What a program can do through include/sylver/, beyond a Solver.
#include <sstream>

#include "support/jobs.hpp"
#include "sylver/sylver.hpp"

namespace sylver {
namespace {

using PublicInterface = InFolder;

JobOptions job_of(const std::string& positions) {
  return {.output = "job.h5", .text = "[[table]]\nname = 't'\nkind = 'list'\npositions = " + positions};
}

TEST_F(PublicInterface, RunsAJobFromTextAndReadsAPartOfIt) {
  EXPECT_TRUE(run_job("no file", job_of("['4 5', '4 6', '9 11']")).has_passed());
  const TableQuery query{.where = "gcd == 1", .columns = "genus,least=min(winning_moves)"};
  const ResultTable table = read_result("job.h5", query);
  ASSERT_EQ(table.columns.size(), 2U);
  EXPECT_EQ(table.columns[0].values, (Numbers{6, 40}));
  EXPECT_EQ(table.columns[1].values, (Numbers{11, 13}));
  std::ostringstream text;
  export_table("job.h5", text, query);
  EXPECT_EQ(text.str(), "genus,least\n6,11\n40,13\n");
}

TEST_F(PublicInterface, ReadsTheRowsSoFarOfAJobFromText) {
  JobOptions options = job_of("['5', '16 40']");
  options.set("stop_after", kAfterTrivialRows);
  EXPECT_THROW(run_job("no file", options), Stopped);
  std::string notices;
  const ResultTable table =
      read_result("job.h5", {.columns = "outcome"}, [&](std::string_view notice) { notices += notice; });
  EXPECT_EQ(table.columns.at(0).values,
            (Numbers{static_cast<int>(Outcome::P), static_cast<int>(Outcome::unknown)}));
  EXPECT_FALSE(table.complete);
  EXPECT_THAT(notices, testing::HasSubstr("rows so far"));
}

TEST_F(PublicInterface, AddsToAStoreAndWithdraws) {
  run_job("no file", job_of("['9 11', '8 14']"));
  Store store("facts");
  EXPECT_THROW(store.summary(), InputError);
  EXPECT_EQ(store.add({"job.h5", write("paper.txt", "{16,40} P\n")}).claims, 1);
  EXPECT_EQ(store.summary().p_positions, 1);
  EXPECT_EQ(store.read({.where = "outcome == N", .columns = "winning_moves"}).columns.at(0).values,
            (Numbers{13, 30}));
  EXPECT_EQ(store.withdraw("job.h5").at(0).name, "job.h5");
  store.compact();
  EXPECT_EQ(store.summary().p_positions, 0);
  EXPECT_EQ(store.summary().claims, 1);
}

TEST_F(PublicInterface, ACrossCheckClearsTheScratchFolderOfOneThatWasKilled) {
  // No process has so large a number.
  fs::create_directories("disk/.sylver-2000000000-0.tmp");
  write("disk/.sylver-2000000000-0.tmp/left.sieve", "rows");
  write("disk/notes.tmp", "the user's own");
  solve(at("4 5"), {.engine = Engine::sieve}, {.scratch = "disk"});
  EXPECT_EQ(std::vector<fs::path>(fs::directory_iterator("disk"), {}),
            std::vector<fs::path>{"disk/notes.tmp"});
}

TEST_F(PublicInterface, TheHelpOfEachCommandShowsItsOwnDefaults) {
  for (const auto& [command, time] : {std::pair("solve", "1m"), {"run", "1h"}, {"play", "3s"}})
    EXPECT_THAT(sylver({command, "--help"}).out,
                testing::HasSubstr("time for one search, or none (default: " + std::string(time) + ")"));
}

}  // namespace
}  // namespace sylver
