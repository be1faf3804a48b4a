#include "sylver/store.hpp"

#include "search/knowledge.hpp"
#include "search/search.hpp"
#include "support/stores.hpp"

namespace sylver {
namespace {

TEST_F(FactStores, AnswersWhatWasProvedBeforeAndWhatFollowsFromIt) {
  EXPECT_EQ(recalled("12 16 22")["outcome"], "unknown");
  ASSERT_EQ(sylver({"solve", "12 16 22", "--facts", "store"}).status, 0);
  EXPECT_EQ(recalled("12 16 22")["outcome"], "P");
  EXPECT_EQ(recalled("16 22", {"--moves", "any"})["winning_moves"], Json({12}));
  EXPECT_EQ(recalled("4 6")["outcome"], "P") << "the sieve decided it on the way";
  EXPECT_THAT(sylver({"info", "16 22", "--facts", "store"}).out, testing::ContainsRegex("by the facts +N"));
  EXPECT_THAT(sylver({"info", "24 25", "--facts", "store"}).out, testing::ContainsRegex("moves +none known"));
  for (const Words& check : {Words{"--engine", "sieve"}, Words{"--no-theorems"}})
    EXPECT_EQ(recalled("12 16 22", check)["outcome"], "unknown");
}

TEST_F(FactStores, KeepsTheRefutedMovesOfAnOpenPosition) {
  ASSERT_EQ(sylver({"solve", "8 30 34", "--facts", "store", "--max-move", "3000"}).status, 0);
  EXPECT_GE(recalled("8 30 34")["searched_to"], 3000);
}

TEST_F(FactStores, IsSharedByJobsAndTakesResultsProofsAndStores) {
  ASSERT_EQ(
      run("facts = 'of-job'\n[[table]]\nname = 't'\nkind = 'list'\npositions = ['8 10 22', '9 11']").status,
      0);
  ASSERT_EQ(sylver({"prove", "8 14", "--output", "proof.h5", "--facts", "of-job"}).status, 0);
  for (const auto& [file, position] : std::map<std::string, std::string>{
           {"of-job", "8 14"}, {"results/job.h5", "9 11"}, {"proof.h5", "8 14"}}) {
    fs::remove_all("store");
    const Finished added = sylver({"facts", "store", "--add", file});
    ASSERT_EQ(added.status, 0) << added.error;
    EXPECT_EQ(recalled(position)["moves_complete"], true) << file;
    EXPECT_EQ(added.out.find("confirmed 0.") == std::string::npos, file == "proof.h5") << added.out;
    EXPECT_THAT(sylver({"facts", "store", "--add", file}).error, HasSubstr("added 0 new facts"));
  }
}

TEST_F(FactStores, AProofIsBuiltFromItAndChecked) {
  ASSERT_EQ(sylver({"solve", "12 16 22", "--facts", "store"}).status, 0);
  ASSERT_EQ(sylver({"prove", "16 22", "--facts", "store", "--output", "proof.h5"}).status, 0);
  EXPECT_THAT(sylver({"verify", "proof.h5"}).out, HasSubstr("{16,22} is N"));
}

TEST_F(FactStores, ClaimsProveNothingButCanBeAssumed) {
  ASSERT_EQ(sylver({"facts", "store", "--add",
                    write("printed.tsv", "position\toutcome\n{16,44,102}\tP\n{4,5}\tP\n")})
                .status,
            0);
  EXPECT_EQ(recalled("16 44 102")["outcome"], "unknown");
  const Json assumed = recalled("16 44", {"--assume"});
  EXPECT_EQ(assumed["outcome"], "unknown");
  EXPECT_EQ(assumed["conditional_outcome"], "N");
  EXPECT_EQ(assumed["assumes"], Json::parse("[[16,44,102]]"));
  EXPECT_EQ(recalled("4 5", {"--assume"})["conditional_outcome"], "N") << "a theorem beats a claim";
  EXPECT_THAT(sylver({"solve", "16 44", "--facts", "store", "--time-limit", "0s", "--assume"}).out,
              HasSubstr("{16,44,102} is P, by printed.tsv"));

  const std::string job = "[[table]]\nname = 't'\nkind = 'list'\npositions = ['16 44']\ntime_limit = '0s'";
  ASSERT_EQ(run(job, {"--facts", "store"}).status, 0);
  ASSERT_EQ(run(job, {"--facts", "store", "--assume"}).status, 0);
  EXPECT_EQ(sylver({"export", "results/job.h5", "--columns", "outcome,conditional_outcome,assumes"}).out,
            "outcome,conditional_outcome,assumes\nunknown,N,\"{16,44,102}\"\n");
  EXPECT_THAT(run(job, {"--assume"}).error, HasSubstr("assume needs claims"));
}

TEST_F(FactStores, AClaimedWinnerIsTriedFirstAndAFalseOneDoesNoHarm) {
  const auto steps_with = [&](const std::string& claimed_move) {
    Store(claimed_move).add(write("printed.txt", "{16,22} [" + claimed_move + "]\n"));
    Knowledge knowledge({.stores = claimed_move});
    MemoryAccount memory;
    WorkCounts counts;
    const SearchContext context{.memory = memory, .counts = &counts};
    const SearchOptions options{.moves = Moves::any};
    EXPECT_EQ(Search(knowledge.facts(), options, context).solve(std::vector{at("16 22")}).at(0).winning_moves,
              Numbers{12});
    return counts.steps.load();
  };
  EXPECT_LT(2 * steps_with("12"), steps_with("26"));
}

TEST_F(FactStores, AContradictionNamesBothSourcesAndOneCanBeWithdrawn) {
  ASSERT_EQ(run("[[table]]\nname = 't'\nkind = 'list'\npositions = ['10 16 24 28']").status, 0);
  plant("10 16 24 28", Fact::with_all_moves({}, Reason::period));
  // This rests on the false fact.
  EXPECT_EQ(sylver({"solve", "10 16 24", "--moves", "any", "--facts", "store", "--json"})
                .rows()
                .at(0)["winning_moves"],
            Json({28}));

  const Finished refused = sylver({"facts", "store", "--add", "results/job.h5"});
  EXPECT_EQ(refused.status, 1);
  EXPECT_THAT(refused.error, testing::AllOf(HasSubstr("faulty.h5"), HasSubstr("results/job.h5"),
                                            HasSubstr("{10,16,24,28}")));

  EXPECT_EQ(sylver({"facts", "store", "--withdraw", "nobody"}).status, 2);
  ASSERT_EQ(sylver({"facts", "store", "--withdraw", "faulty.h5", "--compact"}).status, 0);
  EXPECT_EQ(recalled("10 16 24")["outcome"], "unknown");
  ASSERT_EQ(sylver({"facts", "store", "--add", "results/job.h5"}).status, 0);
  EXPECT_EQ(recalled("10 16 24 28")["outcome"], "N");
}

TEST_F(FactStores, AFactThatATheoremContradictsStopsTheSearch) {
  plant("5 7", Fact::with_all_moves({}, Reason::sweep));
  const Finished finished = sylver({"solve", "5 7", "--facts", "store"});
  EXPECT_EQ(finished.status, 1);
  EXPECT_THAT(finished.error, testing::AllOf(HasSubstr("faulty.h5"), HasSubstr("a theorem")));
}

TEST_F(FactStores, TheWrongRowOfAnOldResultIsNotTakenOnTrust) {
  EXPECT_THAT(sylver({"facts", "store", "--add", source_path("tests/fixtures/result-1-overflow.h5")}).error,
              HasSubstr("is refused"));
  EXPECT_EQ(recalled("300007 1000000000 1699993000", {"--moves", "none"})["outcome"], "unknown");
}

TEST_F(FactStores, ADamagedOrForeignFileIsNamedSkippedAndKept) {
  ASSERT_EQ(sylver({"solve", "8 14", "--facts", "store"}).status, 0);
  const std::string good = read_file(fs::directory_iterator("store")->path());
  ASSERT_EQ(run(kSmallJob, {"--output", "store/result.h5"}).status, 0);
  write("store/cut.h5", good.substr(0, good.size() / 2));
  write("store/notes.txt", "mine");
  write("store/empty.h5", "");
  fs::create_directory("store/folder");
  const Finished compacted = sylver({"facts", "store", "--compact"});
  EXPECT_EQ(compacted.status, 0) << compacted.error;
  for (const std::string name : {"result.h5", "cut.h5", "notes.txt", "empty.h5", "folder"}) {
    EXPECT_THAT(compacted.error, HasSubstr(name));
    EXPECT_TRUE(fs::exists("store/" + name));
  }
  EXPECT_EQ(recalled("8 14")["outcome"], "P");
  EXPECT_EQ(sylver({"solve", "4 5", "--facts", "store/notes.txt"}).status, 2);
}

TEST_F(FactStores, IsCompactedAndExportedWithNoLoss) {
  for (const char* position : {"8 14", "9 11", "8 30 34"})
    ASSERT_EQ(sylver({"solve", position, "--facts", "store", "--max-move", "999"}).status, 0);
  const std::string before = sylver({"facts", "store", "--format", "csv"}).out;
  EXPECT_THAT(before, HasSubstr("\"{9,11}\",N,\"[13,30]\""));
  ASSERT_EQ(sylver({"facts", "store", "--compact", "--output", "all.h5"}).status, 0);
  EXPECT_EQ(std::distance(fs::directory_iterator("store"), {}), 1);
  EXPECT_EQ(sylver({"facts", "store", "--format", "csv"}).out, before);
  const Finished verified = sylver({"verify", "all.h5"});
  EXPECT_EQ(verified.status, 0) << verified.out << verified.error;
}

// The fixture holds what solving {8,14} and {9,11} found, and the claim that {16,44,102} is P.
TEST_F(FactStores, OfVersionOneIsRead) {
  fs::create_directory("store");
  fs::copy(source_path("tests/fixtures/facts-1.h5"), "store");
  EXPECT_EQ(recalled("8 14")["outcome"], "P");
  EXPECT_EQ(recalled("9 11")["winning_moves"], Json({13, 30}));
  EXPECT_EQ(recalled("16 44", {"--assume"})["conditional_outcome"], "N");
}

}  // namespace
}  // namespace sylver
