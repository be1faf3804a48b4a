#include "support/jobs.hpp"

namespace sylver {
namespace {

Json explained(Words words) {
  words.insert(words.begin(), {"explain", "--json"});
  const Finished finished = sylver(words);
  EXPECT_EQ(finished.status, 0) << finished.error;
  return finished.rows().at(0);
}

TEST(ExplanationsSlow, TwelveAndTwentySevenIsWonByOneOfFourOpenMoves) {
  const Json all = explained({"12 27", "--max-move", "200"});
  EXPECT_EQ(all["outcome"], "N");
  EXPECT_THAT(all["winning_moves"], IsEmpty());
  EXPECT_EQ(all["stealing_move"], 42);
  Numbers open;
  for (const Json& move : all["open"]) {
    open.push_back(move["move"]);
    EXPECT_GT(move["core_seconds"], 0);
    EXPECT_LT(move["core_seconds"], 100) << move;
    EXPECT_GT(move["memory_bytes"], 0);
  }
  EXPECT_THAT(open, testing::UnorderedElementsAre(21, 30, 42, 45));
}

TEST(Explanations, EveryAnswerReachesAPPosition) {
  const Json all = explained({"8 14"});
  EXPECT_EQ(all["outcome"], "P");
  EXPECT_THAT(all["open"], IsEmpty());
  ASSERT_GT(all["refuted"].size(), 20U);
  for (const Json& refuted : all["refuted"]) {
    if (refuted["answer"].is_null()) continue;
    EXPECT_EQ(solve(Position({8, 14, refuted["move"], refuted["answer"]})).outcome, Outcome::P) << refuted;
  }
  EXPECT_EQ(all["refuted"][0], Json({{"move", 2}, {"answer", 3}}));
}

TEST(Explanations, SayWhereNoMethodCouldProveP) {
  for (const char* position : {"16", "12 21 27"})
    EXPECT_EQ(explained({position, "--time-limit", "50ms"})["p_is_provable"], false) << position;
  for (const char* position : {"8 30 34", "12 27 30"})
    EXPECT_EQ(explained({position, "--max-move", "99"})["p_is_provable"], true) << position;
  EXPECT_THAT(sylver({"explain", "16", "--time-limit", "50ms"}).out,
              HasSubstr("No method that we have could prove it P"));
}

TEST(ExplanationsSlow, SayWhereNoMethodCouldRefuteAMove) {
  // The only open reply to 36 reaches the long {15,24,27,36}.
  const std::string text = sylver({"explain", "15 24", "--max-move", "60"}).out;
  EXPECT_THAT(text, HasSubstr("could prove it P, since none could prove that an open reply to 36 wins"));
}

TEST(Explanations, PriceTheWholeSearchWhereThereIsOne) {
  const Json sieved = explained({"8 14", "--max-move", "3"});
  EXPECT_GT(sieved["whole"]["core_seconds"], 0);
  EXPECT_GT(sieved["whole"]["memory_bytes"], 0);
  EXPECT_THAT(sylver({"explain", "8 14", "--max-move", "3"}).out, HasSubstr("To sieve it whole"));
  EXPECT_TRUE(explained({"8 14"})["whole"].is_null()) << "nothing is open";
  EXPECT_TRUE(explained({"8 30 34", "--max-move", "99"})["whole"].is_null()) << "it is long";
  EXPECT_TRUE(explained({"12 21 27", "--max-move", "30", "--time-limit", "1s"})["whole"].is_null())
      << "its gcd is 3";
  EXPECT_TRUE(explained({"1000 1001", "--time-limit", "1ms"})["whole"].is_null()) << "it is too large";
}

TEST(Explanations, NameAStepOnEachOpenMoveWithALargerGcd) {
  const Json open = explained({"12 27", "--time-limit", "0s"})["open"];
  const auto six = std::ranges::find_if(open, [](const Json& move) { return move["move"] == 6; });
  ASSERT_NE(six, open.end());
  EXPECT_FALSE(six->at("next_move").is_null());
  EXPECT_LT(six->at("core_seconds"), 1);
}

TEST(Explanations, DoNotListEachMoveToAnEnder) {
  // {12,27,67} is an ender, and there is no time to look for its winning move.
  const std::string text = sylver({"explain", "12 27", "--time-limit", "1ms"}).out;
  EXPECT_THAT(text, HasSubstr("moves to an ender, which is N by Hutchings' theorem"));
  EXPECT_THAT(text, Not(HasSubstr(" 67 ")));
}

class TableExplanations : public InFolder {
 protected:
  static Finished explain_table(Words flags) {
    flags.insert(flags.begin(), {"explain", "results/job.h5", "--max-move", "30", "--time-limit", "none"});
    return sylver(flags);
  }
};
using TableExplanationsSlow = TableExplanations;

TEST_F(TableExplanations, EachOpenRowIsExplainedAsItIsAlone) {
  ASSERT_EQ(run(list_of("'12 21 27', '4 5', '12 27 30', '12 21 27', '8 30 34'", "max_move = 30")).status, 0);
  const Finished table = explain_table({"--json", "--where", "gcd == 3"});
  EXPECT_THAT(table.error, HasSubstr("there is no --facts"));
  const std::vector<Json> rows = table.rows();
  ASSERT_EQ(rows.size(), 2U) << table.error;
  const Json alone = explained({"12 21 27", "--max-move", "30", "--time-limit", "none"});
  EXPECT_EQ(rows[0]["position"], alone["position"]);
  EXPECT_EQ(rows[0]["open"], alone["open"]);
  EXPECT_EQ(rows[1]["position"], Json({12, 27, 30}));
  EXPECT_EQ(explain_table({"--where", "gcd == 3", "--strict"}).status, 1);
}

TEST_F(TableExplanationsSlow, ThePageNamesWhatBlocksARow) {
  ASSERT_EQ(run(list_of("'12 27', '4 5'", "max_move = 200")).status, 0);
  const std::string page =
      sylver({"explain", "results/job.h5", "--format", "markdown", "--max-move", "200"}).out;
  EXPECT_THAT(page, HasSubstr("| {12,27} | N, by strategy stealing (moves) | 21, 30, 42, 45 | "));
  EXPECT_THAT(page, HasSubstr("| 21 | no, long with gcd 3 | try the answer "));
  EXPECT_THAT(page, Not(HasSubstr("{4,5}")));
}

TEST_F(TableExplanations, ThePageSaysHowItsOwnSearchEnded) {
  ASSERT_EQ(run(list_of("'12 15 21', '8 14', '12 14'", "max_move = 3")).status, 0);
  const auto page = [](const char* max_move, const char* format) {
    return sylver({"explain", "results/job.h5", "--max-move", max_move, "--format", format}).out;
  };
  const std::string further = page("300", "markdown");
  EXPECT_THAT(further, HasSubstr("| {12,15,21} | unknown (moves) | none up to 300 |"));
  EXPECT_THAT(further, HasSubstr("| {12,14} | N, won by "));
  EXPECT_THAT(further, testing::ContainsRegex("max_move = 3,.*Searched again.*no facts; max_move = 300,"));
  EXPECT_THAT(page("3", "text"), testing::ContainsRegex("all +sieve it whole"));
}

TEST_F(TableExplanations, TakeTheRowsThatLackTheMovesAskedFor) {
  ASSERT_EQ(run(list_of("'4 5', '4 6'", "moves = 'none'")).status, 0);
  EXPECT_EQ(explain_table({"--json"}).rows().at(0)["winning_moves"], Json({11}));

  ASSERT_EQ(run(list_of("'10 16', '12 21 27'", "moves = 'all'\nmax_move = 9"), {"--overwrite"}).status, 0);
  const std::string page = explain_table({"--where", "outcome == N"}).out;
  EXPECT_THAT(page, HasSubstr("Left out: 1 row cut short after a winning move was found; see --moves all"));
  EXPECT_THAT(page, HasSubstr("Left out: 1 row that the filter cannot judge"));
  EXPECT_EQ(explain_table({"--json", "--moves", "all"}).rows().size(), 2U);
}

TEST_F(TableExplanations, WarnOfAStoreThatIsEmpty) {
  ASSERT_EQ(run(list_of("'12 21 27'", "max_move = 30")).status, 0);
  EXPECT_THAT(explain_table({"--facts", "mistyped"}).error, HasSubstr("the store of facts is empty"));
  EXPECT_THAT(explain_table({"--facts", "mistyped"}).error, IsEmpty());
}

TEST_F(TableExplanations, BadRequestsAreRefused) {
  ASSERT_EQ(run(list_of("'4 5'")).status, 0);
  EXPECT_THAT(explain_table({"--strict"}).out, HasSubstr("No row of the table t is left to explain"));
  EXPECT_THAT(explain_table({"--format", "csv"}).error, HasSubstr("markdown"));
  EXPECT_THAT(explain_table({"--format", "text", "--json"}).error, HasSubstr("not both"));
  EXPECT_THAT(explain_table({"--table", "u"}).error, HasSubstr("no table"));
  EXPECT_THAT(sylver({"explain", "4 5", "--where", "m == 4"}).error, HasSubstr("goes with one result file"));
  ASSERT_EQ(
      run(table_with("family", "position = '{n, n+1}'\nfor = ['n = 100000..101001']\ntime_limit = '1ms'"),
          {"--overwrite"})
          .status,
      0);
  EXPECT_THAT(explain_table({}).error, HasSubstr("more than 1,000 open rows; choose some with --where"));
}

TEST(ExplanationsInWords, AccountForEveryMove) {
  EXPECT_THAT(sylver({"explain", "8 14", "--max-move", "100"}).out, HasSubstr("{8,14} is P"));
  EXPECT_THAT(sylver({"explain", "9 11"}).out, HasSubstr("Winning moves: 13, 30"));
  EXPECT_THAT(sylver({"explain", "8 30 34"}).out, HasSubstr("Moves above 200 are not listed"));
  EXPECT_THAT(sylver({"explain", "16 22"}).out, HasSubstr("the search did not need them"));
}

}  // namespace
}  // namespace sylver
