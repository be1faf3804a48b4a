#include "support/support.hpp"

namespace sylver {
namespace {

class Papers : public InFolder {
 protected:
  void SetUp() override {
    InFolder::SetUp();
    ASSERT_EQ(run(R"(
[[table]]
name = "pairs"
kind = "family"
position = "{m, n}"
for = ["m = 3..4", "n = m+1..6"]
nim = true
[[table]]
name = "late"
kind = "family"
position = "{8, 30, n_1}"
for = ["n_1 = 31..35"]
max_move = 1000
[[table]]
name = "replies"
kind = "replies"
position = "{}"
range = "1..5"
[[table]]
name = "census"
kind = "census"
genus = "1..6"
[[table]]
name = "blok"
kind = "list"
positions = ["{14,22,24,32,34,40}", "{9,10,12}"]
)")
                  .status,
              0);
  }

  static Finished exported(const std::string& name, const std::string& format, Words flags = {}) {
    flags.insert(flags.begin(), {"export", "results/job.h5", "--table", name, "--format", format});
    return sylver(flags);
  }
  static Finished compared(const std::string& theirs) {
    return sylver({"compare", "results/job.h5", write("theirs.csv", theirs)});
  }
};

TEST_F(Papers, LayoutsOfTheLiterature) {
  EXPECT_THAT(
      exported("pairs", "markdown").out,
      HasSubstr("| m | n | position | outcome | winning moves | nim value |\n|---:|---:|---|---|---|---:|\n"
                "| 3 | 4 | {3,4} | N | [2] | 2 |\n| 3 | 5 | {3,5} | N | [2] | 3 |\n| 3 | 6 | {3} | N | "
                "[2] |  |\n"));
  EXPECT_EQ(exported("pairs", "csv", {"--layout", "grid"}).out, "m \\ n,4,5,6\n3,N,N,N\n4,,N,P\n");
  EXPECT_EQ(exported("replies", "tsv", {"--layout", "replies"}).out,
            "move\tanswer\treaches\n1\tnot needed\t\n2\t3\t{2,3}\n3\t2\t{2,3}\n4\t6\t{4,6}\n5\tnone\t\n");
  EXPECT_EQ(exported("census", "csv", {"--layout", "grid"}).status, 2);
}

TEST_F(Papers, LatexKeepsTextAsTextAndBreaksLongTables) {
  const std::string latex =
      exported("late", "latex", {"--caption", "50% of \\input{x} & $y_1$", "--label", "tab:late"}).out;
  for (const char* part :
       {R"(\caption{50\% of \textbackslash{}input\{x\} \& \$y\_1\$}\label{tab:late})", R"(n\_1 & position)",
        R"(34 & $\{8,30,34\}$ & unknown & $[\ldots]$ \\)", "The table is incomplete", "\\begin{tabular}"}) {
    EXPECT_THAT(latex, HasSubstr(part));
  }
  EXPECT_THAT(exported("census", "latex").out, HasSubstr("\\begin{longtable}"));
  EXPECT_EQ(exported("late", "latex", {"--label", "}\\input{x"}).status, 2);
}

TEST_F(Papers, ABFileStopsAtTheFirstUnknown) {
  const auto terms = [](Finished printed) {
    while (printed.out.starts_with('#')) printed.out.erase(0, printed.out.find('\n') + 1);
    return printed.out;
  };
  EXPECT_EQ(terms(exported("census_counts", "bfile")), "1 1\n2 0\n3 1\n4 0\n5 6\n6 0\n");
  EXPECT_EQ(terms(exported("late", "bfile", {"--columns", "n_1", "--where", "outcome == N"})),
            "1 31\n2 32\n3 33\n# The next term is not known.\n");
  EXPECT_EQ(terms(exported("late", "bfile", {"--columns", "n_1,gcd"})),
            "31 1\n32 2\n33 1\n# The next term is not known.\n");
}

TEST_F(Papers, PlotsShowEachCellAndKeepTextAsText) {
  ASSERT_EQ(
      sylver({"plot", "results/job.h5", "--table", "pairs", "--output", "grid.svg", "--caption", "<script>&"})
          .status,
      0);
  const std::string svg = read_file("grid.svg");
  EXPECT_THAT(svg, HasSubstr("&lt;script&gt;&amp;"));
  EXPECT_THAT(
      svg, HasSubstr(
               R"(<rect x="25" y="0" width="23" height="23" fill="#08457e"/>)"));  // {4,6}, at the top right.
  ASSERT_EQ(sylver({"plot", "results/job.h5", "--table", "census", "--output", "shares.svg"}).status, 0);
  EXPECT_THAT(read_file("shares.svg"),
              HasSubstr(R"(y="140" width="69.3333" height="140")"));  // Half of genus 5.
  EXPECT_EQ(sylver({"plot", "results/job.h5", "--table", "pairs", "--output", "results/job.h5"}).status, 2);
}

TEST_F(Papers, CompareCatchesBloksMisprint) {
  const Finished wrong = compared("position\twinning_moves\n14,22,24,32,34,40\t251\n");
  EXPECT_EQ(wrong.status, 1);
  EXPECT_THAT(wrong.out,
              HasSubstr("theirs.csv:2: disagrees: {14,22,24,32,34,40}: their move 251 does not win"));
  EXPECT_EQ(compared("position\twinning_moves\n14,22,24,32,34,40\t25\n").status, 0);
}

TEST_F(Papers, CompareTellsEachKindOfFinding) {
  const std::map<std::string, std::string> findings{
      {"position,outcome\n{4 6},N", "they have N, we have P"},
      {"position,winning_moves\n{9,10,12},[11,13]", "1 agree"},
      {"position,winning_moves,complete\n{9,10,12},[11,13,14],yes", "lacks the winning move 17"},
      {"position,winning_move\n{8,30,34},49337", "0 disagree, 1 undecided"},
      {"position,winning_move\n{8,30,34},999", "their move 999 does not win"},
      {"position,winning_move\n{3},9", "not legal"},
      {"position,outcome\n{40,41},N", "1 not in our results"},
      {"m,n,nim value\n3,5,4", "their nim_value is 4, ours is 3"},
      {"reply,answer\n4,6", "1 agree"},
      {"genus,positions,p_positions\n5,12,6\n6,23,1", "1 agree, 1 disagree"}};
  for (const auto& [theirs, finding] : findings)
    EXPECT_THAT(compared(theirs).out, HasSubstr(finding)) << theirs;
  EXPECT_EQ(
      sylver({"compare", "results/job.h5", write("open.csv", "position,outcome\n{8,30,34},N"), "--strict"})
          .status,
      1);
  EXPECT_EQ(compared(exported("pairs", "csv").out).status, 0);
}

TEST_F(Papers, TablesAndListsAreReadAsPeopleSaveThem) {
  for (const char* theirs : {"\xef\xbb\xbfTable 1, revised\r\n\r\n# "
                             "checked\r\nPosition;Outcome;;\r\n5,\u00a04;n;;\r\n;;;\r\n\"<6,4>\";P\r\n",
                             "position , outcome\n\"4,5\" , N\n$\\{4,6\\}$ , p # even\n",
                             "Generators\tResult\r4 5\tN\r[4,6]\tP"}) {
    EXPECT_THAT(compared(theirs).out, HasSubstr("Of 2 rows: 2 agree")) << theirs;
    EXPECT_EQ(sylver({"solve", "--file", "theirs.csv"}).out,
              sylver({"solve", "--file", write("plain.txt", "4 5\n4 6")}).out);
  }
  const std::map<std::string, std::string> refusals{
      {"position,outcome\n4,5,N", "theirs.csv:2: the cell 'N' has no heading"},
      {"position;outcome\n4.5;N", "theirs.csv:2: '4.5' is not a position"},
      {"position;outcome\n4,5;win", "'win' is no outcome"},
      {"position;colour\n4,5;red", "no column can be compared"},
      {"position;outcome\n", "no rows follow"},
      {"4,5;P", "no header line"}};
  for (const auto& [theirs, message] : refusals) EXPECT_THAT(compared(theirs).error, HasSubstr(message));
}

TEST_F(Papers, NoMarkInACellHidesAFalseClaim) {
  for (const char* theirs :
       {"remark,position,outcome\n#2 of 5,\"{3,4}\",P\n", "remark,position,outcome\n%2,\"{3,4}\",P\n",
        "position,outcome,remark,winning_moves\n\"{4,5}\",N,cf. #2,6\n",
        "position,remark,outcome\n\"{4,5}\",50 %,P\n", "position,remark,outcome\n\"{4,5}\",#N/A,P\n",
        "position,remark,outcome\n\"{4,5}\",see [2,P\n", "position\twinning_moves\n{4,5}\t[]\n",
        "position\twinning_moves\n{4,5}\t𝓟\n", "{4,5} []\n", "{4,5}: N [6]\n", "{4,6}*\n"}) {
    const Finished finished = compared(theirs);
    EXPECT_EQ(finished.status, 1) << theirs << finished.error;
    EXPECT_THAT(finished.out, HasSubstr("Of 1 row: 0 agree, 1 disagree")) << theirs;
  }
}

TEST_F(Papers, MarksInCellsClaimWhatTheySay) {
  EXPECT_THAT(
      compared("position\twinning_moves\n{4,6}\t𝓟\n{4,5}\t?\n{9,10,12}\t[11, 14, ?]\n{1}\t[]\n").out,
      testing::AllOf(HasSubstr("{4,5}: they make no claim"), HasSubstr("3 agree, 0 disagree, 1 undecided")));
  EXPECT_THAT(compared("position,outcome,winning_moves\n{4,5},N,[]\n").out, HasSubstr("1 agree"));
  EXPECT_THAT(compared("{4,6} []\n{4,5} [11]\n{4}: N [6]\n{8,30,34}*\n").out,
              HasSubstr("Of 4 rows: 4 agree"));
}

TEST_F(Papers, CompareCountsTheRowsThatItReadsAndSkips) {
  EXPECT_THAT(compared("Table 1\nposition,outcome\n{4,5},N\n\n# {4,6},N\n{3,4},N\n").out,
              HasSubstr("Read 2 rows of theirs.csv, and skipped 2 lines of titles or comments: 1, 5.\n"));
}

TEST_F(Papers, EveryFormatThatWeWriteIsReadBack) {
  const auto read_back = [](const std::string& name, const std::string& format, const Words& flags,
                            Words more = {}) {
    more.insert(more.begin(), {"compare", "results/job.h5", write("ours", exported(name, format, flags).out),
                               "--table", name});
    const Finished finished = sylver(more);
    return finished.out + finished.error;
  };
  const std::string positions = sylver({"solve", "--file", write("list", "3 4\n3 5\n3\n4 5\n4 6\n")}).out;
  for (const std::string format : {"csv", "tsv", "json", "markdown", "latex"}) {
    EXPECT_THAT(read_back("pairs", format, {}), HasSubstr("Of 5 rows: 5 agree")) << format;
    EXPECT_EQ(sylver({"solve", "--file", "ours"}).out, positions) << format;
    EXPECT_THAT(read_back("census", format, {}), HasSubstr("Of 49 rows: 49 agree")) << format;
    EXPECT_THAT(read_back("census_counts", format, {}), HasSubstr("Of 6 rows: 6 agree")) << format;
    EXPECT_THAT(read_back("late", format, {"--columns", "n_1,winning_moves"}),
                HasSubstr("4 agree, 0 disagree, 1 undecided"))
        << format;
    if (format == "json") continue;
    const Words grid{"--layout", "grid", "--caption", "By position"};
    EXPECT_THAT(read_back("pairs", format, grid), HasSubstr("Of 5 rows: 5 agree")) << format;
    EXPECT_THAT(read_back("pairs", format, {"--layout", "grid", "--columns", "m,n,winning_moves"}),
                HasSubstr("5 agree"))
        << format;
    const Words numbers{"--layout", "grid", "--columns", "m,n,nim_value"};
    EXPECT_THAT(read_back("pairs", format, numbers), HasSubstr("is ambiguous")) << format;
    EXPECT_THAT(read_back("pairs", format, numbers, {"--columns", "m,n,nim_value"}), HasSubstr("3 agree"))
        << format;
    EXPECT_THAT(read_back("replies", format, {"--layout", "replies"}), HasSubstr("Of 5 rows: 5 agree"))
        << format;
  }
  EXPECT_THAT(read_back("census_counts", "bfile", {}),
              testing::AllOf(HasSubstr("6 agree"), HasSubstr("p_positions by genus")));
  EXPECT_THAT(read_back("census_counts", "bfile", {"--columns", "genus,quiet_ends"},
                        {"--columns", "genus,quiet_ends"}),
              HasSubstr("6 agree"));
  EXPECT_THAT(compared("# A007323, the number of semigroups\n4 7\n5 12\n6 24\n").out,
              HasSubstr("2 agree, 1 disagree"));
  EXPECT_THAT(compared(positions).out, HasSubstr("Of 5 rows: 5 agree"));
  EXPECT_THAT(sylver({"compare", "results/job.h5", write("bare", "4,5\t11\n3,4\t5\n"), "--columns",
                      "position,winning_moves"})
                  .out,
              HasSubstr("1 agree, 1 disagree"));
}

TEST(Play, ExplainsHintsUndoesAndWins) {
  const std::string game = sylver({"play", "5", "7"}, "19\n7\nx\nundo\nhint\n4\nundo\n2\n1\n").out;
  for (const char* part :
       {"19 = 5+7+7", "7 has been named already", "'x' is not a whole number", "nothing to undo",
        "Winning move: 8;", " 8*", "I name 6.", "I name 3.", "you lose"}) {
    EXPECT_THAT(game, HasSubstr(part));
  }
  EXPECT_THAT(sylver({"play", "2"}, "3\n").out, HasSubstr("You win!"));
  EXPECT_THAT(sylver({"play", "--second"}).out, HasSubstr("I name 5."));
}

TEST(GameGraph, HasEveryMoveAndMarksTheWinningOnes) {
  const std::string dot = sylver({"info", "3", "4", "--dot"}).out;
  EXPECT_THAT(dot, HasSubstr(R"("{3,4}" -> "{2,3}" [label=2, color=black, penwidth=2];)"));
  EXPECT_THAT(dot, HasSubstr(R"("{3,4}" -> "{3,4,5}" [label=5];)"));
  EXPECT_EQ(sylver({"info", "9", "11", "--dot"}).status, 2);
}

}  // namespace
}  // namespace sylver
