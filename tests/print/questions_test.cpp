// Questions asked of a stored table: invariants, lists, computed columns and counts.
#include "base/text/strings.hpp"
#include "support/support.hpp"
#include "table/expression/expression.hpp"

namespace sylver {
namespace {

class TableQuestions : public InFolder {
 protected:
  static void make(const std::string& keys, const Words& flags = {}) {
    const Finished made = run("[[table]]\nname = 't'\n" + keys, flags);
    ASSERT_EQ(made.status, 0) << made.error;
  }

  static Finished ask(Words flags, const std::string& file = "results/job.h5") {
    flags.insert(flags.begin(), {"export", file});
    return sylver(flags);
  }

  /// The lines under the header.
  static Words answers(const Words& flags) {
    const Finished printed = ask(flags);
    EXPECT_EQ(printed.status, 0) << printed.error;
    Words lines = split(trimmed(printed.out), '\n');
    lines.erase(lines.begin());
    return lines;
  }
};

TEST(Invariants, AgreeWithTheirDefinitions) {
  for (const Position& position : semigroups_to_genus(9)) {
    const Number conductor = position.frobenius().value() + 1;
    Number members = 0;
    Number type = 0;
    for (Number number = 0; number < conductor; ++number) {
      members += position.contains(number) ? 1 : 0;
      bool is_pseudo_frobenius = !position.contains(number);
      for (Number member = 1; member <= conductor; ++member)
        is_pseudo_frobenius &= !position.contains(member) || position.contains(number + member);
      type += is_pseudo_frobenius ? 1 : 0;
    }
    EXPECT_EQ(position.conductor(), conductor) << position;
    EXPECT_EQ(position.type(), type) << position;
    EXPECT_EQ(position.wilf(), std::ssize(position.generators()) * members - conductor) << position;
    EXPECT_EQ(std::ssize(position.legal_moves()), position.genus()) << position;
  }
}

TEST_F(TableQuestions, InvariantsAreExactNullOrUndecided) {
  make(
      "kind = 'list'\nmoves = 'none'\ntime_limit = '0.01s'\npositions = ['4,5,11', '1', '4,6', "
      "'2147483646,2147483647', "
      "'20000000,20000001,20000003']");
  EXPECT_THAT(answers({"--columns", "embedding_dimension,type,conductor,wilf"}),
              ElementsAre("3,2,8,1", "1,1,0,0", "2,,,", "2,1,4611686007689969670,0", "3,?,?,?"));
  EXPECT_THAT(ask({"--columns", "type"}).error, HasSubstr("1 computed value"));
}

TEST_F(TableQuestions, InvariantsFilterBeforeTheSearchAndYieldToVariables) {
  make(
      "kind = 'family'\nposition = '{4, 5, wilf}'\nfor = 'wilf = 6, 7, 11, 1000000'\nwhere = 'type == 2 and "
      "6 not in position and 7 in position and 11 in position'");
  EXPECT_THAT(answers({"--columns", "wilf,max(position)"}), ElementsAre("7,7"));
}

TEST_F(TableQuestions, AnExpectationMayAskAboutThePosition) {
  const Finished made =
      run("[[table]]\nname = 't'\nkind = 'list'\npositions = ['4,5', '4,5,7', '4,7']\n"
          "where = '10 in position'\nexpect = 'type == 1'");
  EXPECT_THAT(made.out, HasSubstr("holds in 1 row, fails in 1")) << made.error;
}

TEST_F(TableQuestions, InvariantsOfAnEvenCensusAreThoseOfTheHalf) {
  make("kind = 'census'\ngenus = '1..2'\ngcd = 2");
  EXPECT_THAT(answers({"--columns", "min(position),frobenius,conductor,type"}),
              testing::UnorderedElementsAre("4,1,2,1", "6,2,3,2", "4,3,4,1"));
}

TEST_F(TableQuestions, WorkOnAFileOfReleaseOne) {
  const std::string old = source_path("tests/fixtures/result-1.h5");
  const Finished printed = ask({"--table", list_tables(old).front().name, "--columns",
                                "position,e=embedding_dimension", "--format", "json"},
                               old);
  ASSERT_THAT(printed.rows(), Not(IsEmpty())) << printed.error;
  for (const Json& row : printed.rows()) EXPECT_EQ(row["e"], row["position"].size());
}

TEST_F(TableQuestions, ListsThatAreComplete) {
  make("kind = 'list'\npositions = ['9,11', '4,5', '4,5,11', '4,6']");
  EXPECT_THAT(answers({"--columns",
                       "len(winning_moves), min(winning_moves), max(winning_moves), frobenius in "
                       "winning_moves, min(5, gcd)"}),
              ElementsAre("2,13,30,false,1", "1,11,11,true,1", "0,,,false,1", "0,,,false,2"));
}

TEST_F(TableQuestions, ListsThatAreNot) {
  const Words columns{"--columns",
                      "n=len(winning_moves),min(winning_moves),max(winning_moves),some=len(winning_moves)>=1,"
                      "13 in winning_moves,"
                      "12 in winning_moves,30 in winning_moves"};
  make("kind = 'list'\npositions = ['9,11']\nmoves = 'least'");
  EXPECT_THAT(answers(columns), ElementsAre("?,13,?,true,true,false,?"));
  make("kind = 'list'\npositions = ['9,11', '8,30,34']\nmoves = 'none'\nmax_move = 20", {"--overwrite"});
  EXPECT_THAT(answers(columns), ElementsAre("?,?,?,?,?,?,?", "?,?,?,?,?,?,?"));
  EXPECT_THAT(answers({"--columns", "9 in winning_moves"}), ElementsAre("?", "false"));
  EXPECT_THAT(ask({"--where", "30 in winning_moves"}).error,
              HasSubstr("2 rows that the filter cannot judge"));
}

// Whatever is said of a part of a list must hold of the whole list.
TEST(ListExpressions, NeverGuess) {
  const Schema scope{{"moves", ColumnType::list}, {"k"}};
  int settled = 0;
  check_property(2000, [&] {
    Numbers whole;
    Numbers part;
    const Number complete_to = draw(1, 8);
    for (Number move = 2; move <= 8; ++move) {
      if (draw(0, 2) != 0) continue;
      whole.push_back(move);
      if (move <= complete_to || draw(0, 1) == 0) part.push_back(move);
    }
    const std::string term = Words{"len(moves)", "min(moves)", "max(moves)"}[draw(0, 2)];
    const std::string relation = Words{"<", "<=", "==", "!=", ">", ">="}[draw(0, 5)];
    const Expression question = Expression::parse_condition(
        Words{term + relation + "k", "k" + relation + term, "k in moves"}[draw(0, 2)], scope);
    const Value k{draw(0, 9)};
    const Truth of_part = question.test(std::vector{Value::of_list(part, complete_to), k});
    const Truth of_whole = question.test(std::vector{Value::of_list(whole), k});
    settled += of_part != Truth::undecided ? 1 : 0;
    return of_whole != Truth::undecided && (of_part == Truth::undecided || of_part == of_whole);
  });
  EXPECT_GT(settled, 500);
}

TEST_F(TableQuestions, AFilterGuardsAComputedColumn) {
  make("kind = 'family'\nposition = '{4, n}'\nfor = 'n = 5..9 step 2'");
  EXPECT_THAT(answers({"--where", "n != 7", "--columns", "q=10/(n-7)"}), ElementsAre("-5", "5"));
  EXPECT_THAT(ask({"--columns", "q=10/(n-7)"}).error, HasSubstr("divides by zero"));
}

TEST_F(TableQuestions, CountsAgreeWithThoseOfACensus) {
  make("kind = 'census'\ngenus = '1..9'");
  EXPECT_EQ(ask({"--count-by", "genus"}).out,
            ask({"--table", "t_counts", "--columns", "genus,positions,p_positions,unknown"}).out);
  const Words by_parity{"--count-by", "parity=genus%2", "--where", "genus <= 4"};
  EXPECT_EQ(ask(by_parity).out.substr(0, 41), "parity,positions,p_positions,unknown\n0,9,");
  Words of_counts = by_parity;
  of_counts.insert(of_counts.end(), {"--table", "t_counts"});
  EXPECT_EQ(ask(of_counts).out, ask(by_parity).out);
  EXPECT_THAT(answers({"--count-by", "outcome,quiet_end", "--where", "genus <= 2", "--columns",
                       "outcome,quiet_end,twice=2*positions"}),
              ElementsAre("P,true,2", "N,false,2", "N,true,2"));
}

TEST_F(TableQuestions, CountsKeepNullAndUndecidedApartAndSayWhatTheyLack) {
  make("kind = 'list'\npositions = ['4,5', '4,5,11', '8,30,34']\nmax_move = 20");
  EXPECT_THAT(answers({"--count-by", "min(winning_moves)"}), ElementsAre(",1,1,0", "?,1,0,1", "11,1,0,0"));
  make("kind = 'census'\ngenus = '1..5'\nkeep = 'P'", {"--overwrite"});
  EXPECT_THAT(ask({"--count-by", "type"}).error, HasSubstr("keeps no N-positions"));
  EXPECT_THAT(answers({"--count-by", "genus"}), ElementsAre("1,?,1,0", "3,?,1,0", "5,?,6,0"));
  make("kind = 'list'\npositions = ['4,6', '2147483645,2147483646,2147483647', '4,5']\nmoves = 'none'",
       {"--overwrite"});
  EXPECT_THAT(answers({"--count-by", "genus", "--columns", "genus,positions"}),
              ElementsAre(",1", "?,1", "6,1"));
}

TEST_F(TableQuestions, ACountThatMayLackRowsIsNoTermOfASequence) {
  make("kind = 'list'\npositions = ['4,6', '2,3', '4,5,11', '4,5', '5,6']\nmoves = 'none'");
  EXPECT_THAT(ask({"--count-by", "genus", "--format", "bfile"}).out,
              testing::EndsWith("\n1 1\n5 1\n6 0\n10 0\n"));
  Words filtered{"--count-by", "g=genus", "--where", "len(winning_moves) <= 1"};
  EXPECT_THAT(answers(filtered),
              ElementsAre(",1,1,0,0", "1,1,1,0,0", "5,1,1,0,0", "6,0,0,0,1", "10,0,0,0,1"));
  filtered.insert(filtered.end(), {"--format", "bfile"});
  EXPECT_THAT(ask(filtered).out, testing::EndsWith("\n1 1\n5 1\n# The next term is not known.\n"));
}

TEST_F(TableQuestions, AJobThatFiltersByWinningMovesFindsThemAll) {
  const std::string keys = "kind = 'list'\npositions = ['6,15', '9,11']\nwhere = 'len(winning_moves) == 2'";
  EXPECT_THAT(run("[[table]]\nname = 't'\n" + keys, {"--moves", "any"}).error,
              HasSubstr("needs moves = \"all\""));
  make(keys);
  EXPECT_THAT(answers({"--columns", "max(position)"}), ElementsAre("11"));
}

TEST_F(TableQuestions, TheMovesOfAGameAreInNoOrder) {
  const std::string keys = "kind = 'game'\ngame = 'kayles'\nfor = ['a = 3', 'b = 4']";
  const Words columns{"--columns", "min(winning_moves),max(winning_moves),1 in winning_moves"};
  make(keys);
  EXPECT_THAT(answers(columns), ElementsAre("1,2,true"));
  make(keys, {"--overwrite", "--moves", "any"});
  EXPECT_THAT(answers(columns), ElementsAre("?,?,?"));
}

TEST_F(TableQuestions, AnAnswerThatWasNotSoughtIsUndecided) {
  make("kind = 'replies'\nposition = '{4}'\nrange = '5..6'\nmoves = 'none'");
  EXPECT_THAT(answers({"--columns", "a=answer,frobenius not in winning_moves"}),
              ElementsAre("?,?", ",false"));
}

TEST_F(TableQuestions, AFlagCanTurnOffASwitchOfTheConfiguration) {
  make("kind = 'list'\npositions = ['4,5']\nnim = true", {"--nim=false"});
  EXPECT_THAT(ask({}).out, testing::Not(HasSubstr("nim_value")));
  make("kind = 'list'\npositions = ['4,5']", {"--nim=true", "--overwrite"});
  EXPECT_THAT(ask({}).out, HasSubstr("nim_value"));
}

TEST_F(TableQuestions, ThatMakeNoSenseNameTheCause) {
  make("kind = 'list'\npositions = ['4,5']");
  const std::vector<Words> cases{{"--columns", "genus=genus%2", "already"},
                                 {"--count-by", "type=2", "write == to compare"},
                                 {"--where", "genus > 2.5", "numbers are whole"},
                                 {"--where", "genus mod 2 == 1", "for a remainder"},
                                 {"--columns", "typ", "did you mean 'type'"},
                                 {"--columns", "w=winning_moves", "len(winning_moves)"},
                                 {"--columns", "min(genus", "two or more"},
                                 {"--columns", "type,type", "twice"},
                                 {"--where", "3 in genus", "needs a column of lists"},
                                 {"--where", "len(genus) > 1", "takes a column of lists"},
                                 {"--where", "winning_moves == 11", "is a list"},
                                 {"--count-by", "position", "is a list"},
                                 {"--count-by", "unknown=genus", "names a count"}};
  for (const Words& one : cases) {
    const Finished refused = ask({one[0], one[1]});
    EXPECT_EQ(refused.status, 2) << one[1];
    EXPECT_THAT(refused.error, HasSubstr(one[2])) << one[1];
  }
}

}  // namespace
}  // namespace sylver
