#include "support/edits.hpp"

namespace sylver {
namespace {

class Audits : public InFolder {
 protected:
  using Change = std::function<void(const Schema&, Batch&)>;

  static void run_list(const std::string& positions, const std::string& keys = "") {
    ASSERT_EQ(
        run("[[table]]\nname = 't'\nkind = 'list'\npositions = [" + positions + "]\n" + keys, {"--overwrite"})
            .status,
        0);
  }

  /// What verify says of a copy of the result, with valid checksums, whose first table is changed.
  static std::string faults_after(const Change& change, const std::string& sample = "0") {
    std::filesystem::copy("results/job.h5", "changed.h5", std::filesystem::copy_options::overwrite_existing);
    edit_table("changed.h5", list_tables("changed.h5").front().name,
               [&](const Schema& schema, Batch& batch, Attributes&) { change(schema, batch); });
    const Finished verified = sylver({"verify", "changed.h5", "--sample", sample});
    EXPECT_EQ(verified.status, verified.out.find("No fault") == std::string::npos ? 1 : 0) << verified.error;
    return verified.out;
  }

  /// Sets one value of a column, or of all its lists together.
  static Change set(const std::string& column, std::size_t index, Number value) {
    return [=](const Schema& schema, Batch& batch) {
      batch.columns[find_column(schema, column).value()].values.at(index) = value;
    };
  }
};

TEST_F(Audits, AVariableMustGiveItsPosition) {
  ASSERT_EQ(
      run("[[table]]\nname = 'f'\nkind = 'family'\nposition = '{4,n}'\nfor = 'n = 5..11'\nwhere = 'gcd == 1'")
          .status,
      0);
  EXPECT_EQ(sylver({"verify", "results/job.h5", "--strict"}).status, 0);
  EXPECT_THAT(faults_after(set("n", 1, 9)),
              HasSubstr("row 1: the configuration has no such position with these values of n"));
}

TEST_F(Audits, AWinningMoveOfAnInfinitePositionMayComeFromASweep) {
  run_list("'9 12 15'");
  ASSERT_EQ(table("t")[0]["reason"], "sweep");
  EXPECT_EQ(sylver({"verify", "results/job.h5", "--strict"}).status, 0);
}

TEST_F(Audits, TheTalliesOfAnExpectAreCountedAgain) {
  run_list("'4 5', '4 6', '5 7'", "expect = 'genus != 0 or outcome == P'");
  EXPECT_EQ(sylver({"verify", "results/job.h5", "--strict"}).status, 0);
  for (const std::int64_t fails : {1, 0}) {
    edit_table("results/job.h5", "t", [&](const Schema&, Batch&, Attributes& attributes) {
      attributes["expect_holds"] = 2;
      attributes["expect_fails"] = fails;
    });
    const Finished verified = sylver({"verify", "results/job.h5"});
    EXPECT_EQ(verified.status, 1);
    EXPECT_THAT(verified.out, HasSubstr("its expect"));
  }
}

TEST_F(Audits, ARowThatWasChangedIsNamedAsSuch) {
  run_list("'9 11'", "moves = 'any'");
  EXPECT_THAT(faults_after(set("winning_moves", 0, 30)), HasSubstr("its rows have been changed"));
}

TEST_F(Audits, TheCheckOfAProofKeepsToATimeLimitThatIsGiven) {
  const Finished verified =
      sylver({"verify", source_path("results/proofs/16-42-70.h5"), "--time-limit", "0.1s"});
  EXPECT_EQ(verified.status, 1);
  EXPECT_THAT(verified.error, HasSubstr("not checked: that takes longer than --time-limit"));
}

TEST_F(Audits, ASoundResultPasses) {
  run("[[table]]\nname = 'c'\nkind = 'census'\ngenus = '0..7'\nnim = true\n"
      "[[table]]\nname = 'even'\nkind = 'census'\ngenus = '0..3'\ngcd = 2\n"
      "[[table]]\nname = 'r'\nkind = 'replies'\nposition = '{6}'\nrange = '1..10'\n");
  const Finished verified = sylver({"verify", "results/job.h5", "--sample", "all", "--strict"});
  EXPECT_EQ(verified.status, 0) << verified.out << verified.error;
  EXPECT_THAT(verified.out,
              HasSubstr("Of 106 decided rows drawn with the seed 1, another method could solve 106."));
  EXPECT_THAT(sylver({"verify", "results/job.h5", "--sample", "7"}).out, HasSubstr("Of 7 decided rows"));
  EXPECT_EQ(sylver({"verify", source_path("tests/fixtures/result-1.h5")}).status, 0);
}

TEST_F(Audits, RowsThatCannotBeSolvedAgainAreCounted) {
  run_list("'{4,5}', '{65537,65539}', '{8,30,34}'", "max_move = 100");
  const Finished verified = sylver({"verify", "results/job.h5"});
  EXPECT_EQ(verified.status, 0);
  EXPECT_THAT(verified.out,
              testing::AllOf(HasSubstr("1 unknown"), HasSubstr("Of 2 decided"), HasSubstr("could solve 1.")));
  EXPECT_EQ(sylver({"verify", "results/job.h5", "--strict"}).status, 1);
}

TEST_F(Audits, EachRowIsCheckedByItself) {
  run_list("'{9,11}', '{4,5,11}'");
  EXPECT_THAT(faults_after(set("frobenius", 0, 80)), HasSubstr("row 0, {9,11}: its frobenius is 79, not 80"));
  EXPECT_THAT(faults_after(set("position", 4, 9)), HasSubstr("row 1"));
  EXPECT_THAT(faults_after(set("position", 0, -9)), HasSubstr("row 0"));
  EXPECT_THAT(faults_after(set("winning_moves", 1, 20)),
              HasSubstr("20 is listed as winning, but is no legal move"));
  EXPECT_THAT(faults_after(set("outcome", 0, 1)), HasSubstr("it is P, but has a winning move"));
  EXPECT_THAT(faults_after(set("outcome", 1, 2)), HasSubstr("it counts 1 P-positions, but 0 are stored"));
  EXPECT_THAT(faults_after(set("reason", 1, 4)), HasSubstr("the reason hutchings cannot make it P"));
}

TEST_F(Audits, RowsAreHeldAgainstOneAnother) {
  run_list("'{4,5}', '{4,5,11}', '{4,5,6}'");
  const std::string text = faults_after(set("winning_moves", 0, 6));
  EXPECT_THAT(text, HasSubstr("{4,5}: 11 is not listed as winning, but reaches {4,5,11}"));
  EXPECT_THAT(text, HasSubstr("{4,5,6}: it is N, but another row"));
}

TEST_F(Audits, OnlySolvingAgainFindsAFalseMoveInALoneRow) {
  run_list("'{9,11}', '{10,16,24,28}'", "moves = 'least'");
  EXPECT_THAT(faults_after(set("winning_moves", 0, 14)), HasSubstr("No fault"));
  EXPECT_THAT(faults_after(set("winning_moves", 0, 14), "all"),
              HasSubstr("it is N [14], but N [13,30] by the reference engine"));
  run_list("'{9,11}', '{10,16,24,28}'", "moves = 'any'");
  EXPECT_THAT(faults_after(set("winning_moves", 1, 7), "all"),
              HasSubstr("as P, but a checked proof shows N"));
}

TEST_F(Audits, ACutListAndAChangedPeriodFail) {
  run_list("'{12,16,18,22,26}', '{8,10,22}', '{4,10}'");
  EXPECT_EQ(sylver({"verify", "results/job.h5", "--strict"}).status, 0);
  const Change cut = [](const Schema& schema, Batch& batch) {
    batch.columns[find_column(schema, "winning_moves").value()] = {{27, 6}, {0, 1, 1, 2}};
  };
  EXPECT_THAT(faults_after(cut, "all"),
              HasSubstr("row 0, {12,16,18,22,26}: it is N [27], but N [8,17,19,27]"));
  EXPECT_THAT(faults_after(set("period", 1, 16), "all"),
              HasSubstr("the least period of {8,10,22} is 8, not 16"));
  EXPECT_THAT(faults_after(set("period_start", 1, 1), "all"), HasSubstr("does not hold from 1"));
  EXPECT_THAT(faults_after(set("period", 0, 6)), HasSubstr("its period cannot be one"));
}

TEST_F(Audits, ALeastMoveAndANimValueAreChecked) {
  run_list("'{9,11}', '{12,16,18,22,26}', '{6}'", "moves = 'least'\nnim = true");
  EXPECT_EQ(sylver({"verify", "results/job.h5", "--strict"}).status, 0);
  EXPECT_THAT(faults_after(set("winning_moves", 0, 30), "all"), HasSubstr("it is N [30], but N [13,30]"));
  EXPECT_THAT(faults_after(set("winning_moves", 1, 17), "all"), HasSubstr("it is N [17], but N [8]"));
  EXPECT_THAT(faults_after(set("nim_value", 0, 1), "all"), HasSubstr("its nim value is"));
}

TEST_F(Audits, AMoveMustLeadToItsRow) {
  run("[[table]]\nname = 'r'\nkind = 'replies'\nposition = '{4,5}'\nrange = '6..7'\n");
  EXPECT_THAT(faults_after(set("move", 0, 7)), HasSubstr("{4,5,6}: the move 7 cannot have reached it"));
}

TEST_F(Audits, TheNimValueOfAnInfiniteRowIsNamedAsUnchecked) {
  run_list("'{4}', '{4,5}'", "nim = true");
  EXPECT_THAT(faults_after(set("nim_value", 0, 3), "all"), HasSubstr("row 0, {4}: its nim value (no method"));
}

TEST_F(Audits, WhatIsNotCheckedIsNamedAndFailsStrictness) {
  const std::string list = "[[table]]\nname = 't'\nkind = 'list'\n";
  const std::vector<Words> cases{
      {list + "positions = ['{85000015,85000055,85000115,85000135}']\nmoves = 'none'", "all",
       "row 0, {85000015,85000055,85000115,85000135}: its outcome ({17000003,17000011,17000023} is too "
       "large"},
      {list + "positions = ['{4,5}']", "0",
       "table t: the verdicts of 1 row (not drawn; --sample all draws every row): {4,5}"},
      {list + "positions = ['{6,44,82}']\nmax_move = 100", "all",
       "{6,44,82}: that the other moves up to 100 lose"},
      {"[[table]]\nname = 'c'\nkind = 'census'\ngenus = '1..5'\nkeep = 'P'", "all",
       "table c_counts: its 5 rows"},
      {"[[table]]\nname = 'g'\nkind = 'game'\ngame = 'nim'\nfor = 'a = 1..3'", "all", "table g: its 3 rows"}};
  for (const Words& one : cases) {
    ASSERT_EQ(run(one[0], {"--overwrite"}).status, 0);
    const Finished verified = sylver({"verify", "results/job.h5", "--sample", one[1]});
    EXPECT_EQ(verified.status, 0) << verified.out << verified.error;
    EXPECT_THAT(verified.out, testing::AllOf(HasSubstr("Not checked: table"), HasSubstr(one[2])));
    EXPECT_EQ(sylver({"verify", "results/job.h5", "--sample", one[1], "--strict"}).status, 1);
  }
}

TEST_F(Audits, ADamagedResultFails) {
  run_list("'{9,11}'");
  const std::string bytes = read_file("results/job.h5");
  const Finished verified = sylver({"verify", write("cut.h5", bytes.substr(0, bytes.size() - 9))});
  EXPECT_EQ(verified.status, 1);
  EXPECT_THAT(verified.error, HasSubstr("cut.h5"));
}

}  // namespace
}  // namespace sylver
