// What is not known must not come out of a report, or back in through a reader, as if it were.
#include "import/claims.hpp"
#include "support/jobs.hpp"
#include "table/table_file.hpp"

namespace sylver {
namespace {

class NotKnown : public InFolder {
 protected:
  /// A P-position, an N-position with no named move, an unknown one, and one in which the game is over.
  static void make_partial_result() {
    ASSERT_EQ(run(list_of("'4 6', '9 11', '8 30 34', '1'", "moves = 'none'\nmax_move = 20")).status, 0);
  }

  static std::string exported(Words flags, const std::string& file = "results/job.h5") {
    flags.insert(flags.begin(), {"export", file});
    return sylver(flags).out;
  }

  static Finished compared(const std::string& text, const std::string& name = "theirs.txt") {
    return sylver({"compare", "results/job.h5", write(name, text)});
  }

  /// Of a census that has decided genus 1, has begun genus 3, and has not counted genus 5.
  static void write_stopped_counts(const std::string& file) {
    Schema schema{{"genus"}};
    for (const char* name : {"positions", "p_positions", "unknown"})
      schema.push_back({name, ColumnType::integer, true});
    Batch batch(schema);
    batch.push(Numbers{1, 1, 1, 0});
    batch.push(Numbers{3, 4, 0, 4});
    batch.push(Numbers{5, kMissing, kMissing, kMissing});
    TableFileWriter writer(file, kResultFormat);
    writer.add_table("t_counts", schema);
    writer.append(batch);
    writer.commit();
  }
};

TEST_F(NotKnown, MovesWithoutTheirOutcomeClaimOnlyWhatWasProved) {
  make_partial_result();
  EXPECT_EQ(exported({"--columns", "position,winning_moves"}),
            "position,winning_moves\n\"{4,6}\",[]\n\"{9,11}\",[...]\n\"{8,30,34}\",?\n{1},[]\n");
  for (const char* format : {"csv", "tsv", "json", "markdown", "latex"}) {
    std::vector<Position> claimed_p;
    const std::string text = exported({"--columns", "position,winning_moves", "--format", format});
    read_claims({"theirs", text}, {}, [&](const Claim& claim) {
      if (claim.outcome == Outcome::P) claimed_p.emplace_back(claim.key);
    });
    EXPECT_THAT(claimed_p, ElementsAre(at("4 6"))) << format;
    EXPECT_THAT(compared(text).out, HasSubstr("2 agree, 0 disagree, 2 undecided")) << format;
  }
}

TEST_F(NotKnown, AMarkForNothingIsNoEmptyList) {
  ASSERT_EQ(run(list_of("'9 11'")).status, 0);
  EXPECT_THAT(compared("position,winning_moves\n{9,11},None").error, HasSubstr("'None' is ambiguous"));
  EXPECT_THAT(compared("position,outcome,winning_moves,complete\n{9,11},N,NA,true").out,
              HasSubstr("1 agree"));
  EXPECT_THAT(compared("position,answer,moves_complete\n{9,11},13,true").out, HasSubstr("1 agree"));
  EXPECT_THAT(compared("position,winning_moves,complete\n{9,11},13,true").out,
              HasSubstr("lacks the winning move 30"));
}

TEST_F(NotKnown, ARowThatWasNotSearchedHasNoListOfOpenMoves) {
  make_partial_result();
  EXPECT_EQ(exported({"--where", "gcd == 1 or outcome == P", "--columns", "n=len(open_moves)"}),
            "n\n0\n?\n0\n");
}

TEST_F(NotKnown, APageTellsAnUnnamedAnswerFromNone) {
  ASSERT_EQ(run(table_with("replies", "position = '4'\nrange = '5..6'\nmoves = 'none'")).status, 0);
  EXPECT_THAT(exported({"--columns", "move,answer", "--format", "markdown"}),
              HasSubstr("| 5 | ? |\n| 6 |  |\n"));
}

TEST_F(NotKnown, TheCountsOfAStoppedCensusDenyNothing) {
  write_stopped_counts("stopped.h5");
  EXPECT_EQ(exported({"--columns", "genus,few=positions<3"}, "stopped.h5"),
            "genus,few\n1,true\n3,false\n5,?\n");
  ASSERT_EQ(sylver({"plot", "stopped.h5", "--output", "figure.svg"}).status, 0);
  EXPECT_THAT(read_file("figure.svg"), testing::ContainsRegex("url\\(#unknown\\).*>5<"));

  ASSERT_EQ(run(table_with("census", "genus = '1..5'")).status, 0);
  EXPECT_THAT(compared(exported({}, "stopped.h5")).out, HasSubstr("0 disagree"));
  EXPECT_THAT(compared("genus,p_positions,unknown\n3,0,0").out, HasSubstr("1 disagree"));
}

TEST_F(NotKnown, ABFileIsKnownByItsNameAndMayHaveHugeTerms) {
  ASSERT_EQ(run(table_with("census", "genus = '1..4'")).status, 0);
  const std::string terms = "1 1\n2 2\n3 4\n4 7\n90 1234567890123456789\n99 12345678901234567890123\n";
  const Finished finished = compared(terms, "b007323.txt");
  EXPECT_THAT(finished.out, HasSubstr("4 agree, 0 disagree, 0 undecided, 2 not in our results"));
  EXPECT_THAT(finished.error, HasSubstr("b007323.txt:6: terms that do not fit in 64 bits"));
  EXPECT_THAT(sylver({"solve", "--file", write("b000040.txt", "1 2\n2 3\n3 5\n")}).error,
              HasSubstr("b-file"));
}

}  // namespace
}  // namespace sylver
