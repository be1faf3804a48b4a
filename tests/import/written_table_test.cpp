#include "import/written_table.hpp"

#include "import/claims.hpp"
#include "support/support.hpp"

namespace sylver {
namespace {

/// The positions, one after another, or else the message of the refusal.
std::string listed(const std::string& text) {
  std::string positions;
  const std::string error = input_error_of([&] {
    read_positions({"list", text}, [&](const Position& position) { positions += position.to_string(); });
  });
  return error == "no error" ? positions : error;
}

void expect_read(const std::vector<std::pair<std::string, std::string>>& cases) {
  for (const auto& [text, positions] : cases) EXPECT_EQ(listed(text), positions) << text;
}

void expect_refused(const std::vector<Words>& cases) {
  for (const Words& one : cases) {
    for (const std::string& part : std::span(one).subspan(1))
      EXPECT_THAT(listed(one.front()), HasSubstr(part)) << one.front();
  }
}

TEST(WrittenTables, CellsAreThoseOfRfc4180) {
  expect_read({{"no,position\n#12,\"{5,6}\"\n13,\"{5,8}\"\n", "{5,6}{5,8}"},
               {"remark,position\n% of all,\"{5,6}\"\n#N/A,\"{5,8}\"\nopen [,\"{5,9}\"", "{5,6}{5,8}{5,9}"},
               {"#,position\n1,\"{5,6}\"\n", "{5,6}"},
               {"position,remark\n\"{5,6}\",\"over\nsome {7,8},two \"\"lines\"\"\"\n{5,8},a 5\" disk\n",
                "{5,6}{5,8}"},
               {"remark,position\n\"a, b\",{5,6}\nsee {a,b},{5,8}\n", "{5,6}{5,8}"},
               {"a,b,position,c\n[x,y,{5,6},z]\n", "{5,6}"},
               {"position;outcome\n5,6;N\n# 5,7;N\n5,8;N # checked; twice\n", "{5,6}{5,8}"},
               {"Positions\n\nposition,outcome\n{5,6},N\nposition,outcome\n{5,8},N", "{5,6}{5,8}"},
               {"# generators, from Blok\n5,6\n", "{5,6}"},
               {"position\n5,6\n\"5,8\"\n", "{5,6}{5,8}"},
               {"\"\",\"position\"\n\"1\",\"{5,6}\"\n", "{5,6}"}});
}

TEST(WrittenTables, AFaultAfterACellOfTwoLinesHasItsLine) {
  expect_refused({{"position,remark\n{5,6},\"a\nb\"\nx,c\n", "list:4: 'x' is not a position"},
                  {"position,remark\n{5,6},\"open\n\"{5,7}\",b\n", "list:2: a quote is not closed"},
                  {"position,remark\n#N/A,lost\n", "list:2: '#N/A' is not a position"},
                  {"5 6\n#REF!\n", "list:2"},
                  {"{5,7},P\nposition,outcome\n{5,6},N\n", "list:1: a position stands above the header"},
                  {"genus,positions,p_positions\n3,4,1\n", "no header line with a column position"}});
}

TEST(WrittenTables, TwoReadingsAreRefusedWithBoth) {
  expect_refused({{"5,6\t19\n", "list:1:", "ambiguous", "{5,6,19}", "'5,6' followed by another column"},
                  {"5 6\n5,6,19 1\n", "list:2:", "{1}", "'5,6,19' followed by"},
                  {"5,6;19\n", "ambiguous"},
                  {"\"5,6\",19\n", "ambiguous"},
                  {"5 6 19 1\n", "ambiguous", "the game is over"},
                  {"position\n5 6,19\n", "list:2:", "ambiguous"},
                  {"{5,6}\t19\n", "ambiguous", "its winning move"},
                  {"[5,6] [19]\n", "two positions", "a position and its winning moves"},
                  {"\"position\"\t\"remark\"\n\"1\"\t\"{5,6}\"\t\"\"\n", "list:2:", "position is 1", "{5,6}",
                   "row.names"},
                  {"position\tremark\n7\t{5,6}\t\n", "ambiguous"},
                  {"position,outcome,remark\n5,6,N\n", "ambiguous", "{5}"},
                  {"id,position\n# checked by Blok,2021\n", "a comment", "a row about '2021'"},
                  {"4 2\n5 3\n6 2\n", "b-file", "list of positions"},
                  {"5,6,19,N\n", "no header line"}});
  expect_read({{"5\t6\t19\n5, 6,19\n\"5\",\"6\"\n1\n", "{5,6,19}{5,6,19}{5,6}{1}"},
               {"4 5\n5 6\n6 7\n", "{4,5}{5,6}{6,7}"},
               {"position,winning_move,\n4,6,\n", "{4}"}});
}

TEST(WrittenTables, TheNotationOfTheLiterature) {
  expect_read({{"{4,6} []\n{5,7} [8]\n{4}: N [6]\n{8,10,22}*\n", "{4,6}{5,7}{4}{8,10,22}"},
               {"{5,7} is N: the player to move wins. Winning move: 8; no other move wins.\n", "{5,7}"}});
}

TEST(WrittenTables, TheOutputOfGap) {
  expect_read(
      {{"gap> t := NumericalSemigroup(\"generators\", 5, 6);\n<Numerical semigroup with 2 generators>\n",
        "{5,6}"},
       {"[ [ 5, 6 ], [ 5, 7,\n    9 ],\n  [ 4 .. 7 ] ]\n[ 3, 7 ]", "{5,6}{5,7,9}{4,5,6,7}{3,7}"},
       {"[ 6, 7, 8,\n  9, 10 ]\n[ 5, 6 ]\n", "{6,7,8,9,10}{5,6}"},
       {"[ NumericalSemigroup( [ 2, 3 ] ), NumericalSemigroup( [ 2, 5 ] ) ]", "{2,3}{2,5}"}});
  expect_refused({{"{5,6\n7,8}\n", "list:1:", "ends too soon"},
                  {"[ [ 5, 6 ],\n  [ 5, x ] ]\n", "list:2:"},
                  {"[ [ 5, 6 ], [ 5, 7 ]\n", "not closed"},
                  {"gap> Gaps(s);\n[ 1, 2, 4 ]\n", "'Gaps' is not read"}});
}

TEST(WrittenTables, JsonAndTypesetTables) {
  expect_read({{"{\"position\": [5, 6]}\n\n{\"outcome\": null, \"position\": \"{5,7}\"}\n", "{5,6}{5,7}"},
               {"[\n {\"position\": [5, 6]},\n {\"position\": [5, 7]}\n]", "{5,6}{5,7}"},
               {"Table: mine\n\n| **Position** | n |\n|:--|--:|\n| `{5,6}` | 1 |\n\nA note.\n", "{5,6}"},
               {"\\begin{tabular}{ll}\\hline\nposition & outcome \\\\ \\hline\n$\\{5,6\\}$ &\n N \\\\ 5, 7 & "
                "N % a & b\n\\end{tabular}",
                "{5,6}{5,7}"}});
  expect_refused(
      {{"{\"position\": [5, 6]}\n{\"position\": [5, 7}\n", "list:2: this is not JSON"},
       {"{\"position\": [5, 6], \"position\": [5, 7]}\n", "both mean 'position'"},
       {"{\"position\": [5, 6]}\n[5, 7]\n", "list:2: a row is no JSON object"},
       {"| position |\n|---|\n| {5,6} |\n{5,7}\n", "list:4: a position stands outside the table"},
       {"[\n {\"position\": [5, 6]},\n\n {\"position\":\n \"x\"}\n]", "list:4: 'x' is not a position"},
       {"[\n {\"position\": [5, 6]},\n {\"position\": [5, 7}\n]", "list:3: this is not JSON"}});
}

TEST(WrittenTables, NoRowOrCommentIsTakenForAHeader) {
  expect_read({{"#Blok, positions\n5,6\n", "{5,6}"},
               {"5,6 # pair, generators\n", "{5,6}"},
               {"type,position\nsemigroup,\"{5,6}\"\n", "{5,6}"},
               {"type,position\nsemigroup,5\n", "{5}"},
               {"position,type\n\"{5,6}\",semigroup\n", "{5,6}"},
               {"\\begin{tabular}{ll}\n{} & position \\\\\n0 & 5 6\n\\end{tabular}", "{5,6}"},
               {"Positions\nposition,2021\n{5,6},x\n", "{5,6}"}});
}

TEST(WrittenTables, ADittoMarkSwallowsNoRow) {
  expect_read({{"| position | a | b |\n|-|-|-|\n| {5,6} | \" | \" |\n| {5,7} | \" | x |\n", "{5,6}{5,7}"},
               {"position\tsource\n\"5,6\"\t\"Winning Ways\", p. 609\n{5,7}\t\"\n", "{5,6}{5,7}"}});
  expect_refused({{"position,note\n{5,6},\"\n{5,7},\"\n", "list:3:", "a row", "opens on line 2"},
                  {"note\tposition\n\"\t5 6\n\"\t5 7\n", "list:3:", "ambiguous"}});
}

TEST(WrittenTables, RowsAreToldFromTitlesAndComments) {
  expect_read({{"id,position,outcome\n#2,U = {5,7},P\n#3,\"(5,8)\",P\n#4,5,P\n", "{5,7}{5,8}{5}"},
               {"id,position,outcome\n#Blok, 2021\n## Blok, 3rd edition, p. 5\n1,{5,6},N\n", "{5,6}"},
               {"| id | position |\n|-|-|\n| a | {5,6} |\nb | {5,7} |\nc | 5 8\n", "{5,6}{5,7}{5,8}"},
               {"# pairs; cf. A007323\n5 6\n5 7\n", "{5,6}{5,7}"},
               {"position\n1,2\n", "{1}"}});
  for (const std::string title : {"[1] T. Blok, report", "2021, 3rd edition", "Replies to {5,7}, {5,8}",
                                  "Blok, (2021)", "(3rd edition)", "NumericalSemigroups (GAP)"})
    expect_read({{title + "\nposition,outcome\n{5,6},N\n", "{5,6}"}});
  for (const std::string row :
       {"\"(5,7)\"", "U = {5,7}", "gap> s := NumericalSemigroup(5,7);", "a,{5,7},N", "5 7", "6,N"})
    expect_refused({{row + "\nposition,outcome\n{5,6},N\n", "list:1: a position stands above the header"}});
  for (const std::string comment : {"#Blok, 2021", "## Blok, 2021"})
    expect_refused({{"id,position\n" + comment + "\n", "list:2:", "a comment", "a row about '2021'"}});
}

TEST(WrittenTables, APositionIsNotSplitOverCells) {
  for (const char* text :
       {"position,note\n5,6\n", "position;note\n5;6\n", "position,winning_moves,note\n5,6,19\n",
        "position,winning_moves,note\n5,6,[19]\n", "Positions, from Blok\n5,6\n"})
    expect_refused({{text, "list:2:", "the position {5} with", "starts {5,6"}});
  expect_read({{"position,seconds,note\n5,0.5,x\n\"6\",7,x\n{7},8,x\n", "{5}{6}{7}"},
               {"position,winning_move,nim_value\n4,6,2\n", "{4}"}});
}

TEST(WrittenTables, OtherListsAndSentencesAreNoPositions) {
  expect_refused({{"[ [5,6], 19 ]\n", "ambiguous", "a move"},
                  {"gaps := [1,2,3]\n", "a list named 'gaps'"},
                  {"gaps := [ [1,2], [1,3] ]\n", "a list named 'gaps'"},
                  {"winners = [11]\n", "a list named 'winners'"},
                  {"{5,6} is N: or so I thought\n", "unexpected"},
                  {"{5,6} is N: the player to move wins. So does 7.\n", "unexpected"}});
  expect_read(
      {{"gens := [5,6];\nL := [ [5,7], [5,8] ];\nfirst := NumericalSemigroup(5,9);\n",
        "{5,6}{5,7}{5,8}{5,9}"},
       {"{16} is unknown: it is not proved who wins. Cut short by the limit on moves (raise --max-move).\n"
        "{5,7} is N: the player to move wins. Winning move: 8; others may win too. Nim value: 4.\n",
        "{16}{5,7}"}});
}

class TheirFiles : public InFolder {
 protected:
  void SetUp() override {
    InFolder::SetUp();
    ASSERT_EQ(run("[[table]]\nname = 't'\nkind = 'family'\nposition = '{4,n}'\nfor = ['n = 5..7']").status,
              0);
  }

  static std::string compared(const std::string& text, Words flags = {}) {
    flags.insert(flags.begin(), {"compare", "results/job.h5", write("theirs", text)});
    const Finished finished = sylver(flags);
    return finished.out + finished.error;
  }
};

TEST_F(TheirFiles, EveryClaimIsKept) {
  for (const char* text :
       {"position,outcome,source\n{4,5},N,m\n", "position,outcome,note\n{4,5},N # checked, twice\n"})
    EXPECT_THAT(compared(text), HasSubstr("Of 1 row: 1 agree")) << text;
  for (const char* text : {"position,outcome\n{4,6}*,P\n", "| position |\n|-|\n| $\\{4,6\\}^{*}$ |\n"})
    EXPECT_THAT(compared(text), HasSubstr("their star calls it long")) << text;
}

TEST_F(TheirFiles, NamedColumnsMayHaveSpacesBetweenThem) {
  const Words columns{"--columns", "position,winning_moves"};
  EXPECT_THAT(compared("{4,5} 12\n{4, 7}  [13] # a, b\n", columns), HasSubstr("1 agree, 1 disagree"));
  EXPECT_THAT(compared("4,5 12\n", columns), HasSubstr("ambiguous"));
  EXPECT_THAT(compared("4 5 12\n", columns), HasSubstr("has no heading"));
}

TEST_F(TheirFiles, OurBFileIsNoListOfPairs) {
  const std::string terms = sylver({"export", "results/job.h5", "--format", "bfile", "--columns",
                                    "n,frobenius", "--where", "n != 6"})
                                .out;
  EXPECT_THAT(listed(terms), HasSubstr("it may be a b-file"));
  EXPECT_THAT(compared(terms), HasSubstr("Of 2 rows: 2 agree"));
}

TEST_F(TheirFiles, AJsonArrayMayFillOneLongLine) {
  std::string text = "[";
  for (int row = 0; row < 5000; ++row) text += R"({"position": [4, 5], "outcome": "N"},)";
  text.back() = ']';
  EXPECT_THAT(compared(text), HasSubstr("5,000 agree"));
}

TEST(WrittenTables, JsonMayHaveItsPositionsUnderAKey) {
  expect_read(
      {{"{\n \"title\": \"Some\",\n \"positions\": [\n [4, 6],\n [8, 10, 22]\n ]\n}\n", "{4,6}{8,10,22}"},
       {R"({"positions": ["{4,6}", "6 9"], "by": {"name": {"last": "Blok"}}})", "{4,6}{6,9}"},
       {R"({"data": [{"position": [4, 6]}, {"position": [6, 9]}]})", "{4,6}{6,9}"},
       {R"({"positions": []})", ""},
       {"```json\n{\"positions\": [[4, 6]]}\n```\n# Mine\n", "{4,6}"},
       {"{\n \"position\": [4, 6],\n \"outcome\": \"P\"\n}", "{4,6}"}});
  expect_refused({{"{\"positions\": [\n[4, 6],\n[0, 9]]}", "list:3", "0 cannot be named"},
                  {"{\"positions\": [\n[4, 6]\n[6, 9]]}", "list:3", "not JSON"},
                  {R"({"position": [[4, 6]], "outcome": ["P"]})", "ambiguous"},
                  {R"({"position": {"0": [4, 6]}})", "orient=\"records\""}});
}

TEST(WrittenTables, AMoveWithAThousandsSeparatorIsNotTwoMoves) {
  Numbers moves;
  const auto read = [&](const std::string& text) {
    return input_error_of([&] {
      read_claims({"theirs", text}, {}, [&](const Claim& claim) { moves = claim.winning_moves; });
    });
  };
  EXPECT_THAT(read("position;answer\n{8,30,34};49,337"), HasSubstr("'49,337' is ambiguous"));
  EXPECT_EQ(read("position;winning_moves\n{8,30,34};49,337"), "no error");
  EXPECT_THAT(moves, ElementsAre(49, 337));
}

}  // namespace
}  // namespace sylver
