#include "reading/written_table.hpp"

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
  expect_read(
      {{"no,position\n#12,\"{5,6}\"\n13,\"{5,8}\"\n", "{5,6}{5,8}"},
       {"remark,position\n% of all,\"{5,6}\"\n#N/A,\"{5,8}\"\nopen [,\"{5,9}\"", "{5,6}{5,8}{5,9}"},
       {"#,position\n1,\"{5,6}\"\n", "{5,6}"},
       {"position,remark\n\"{5,6}\",\"over\n{7,8},two \"\"lines\"\"\"\n{5,8},a 5\" disk\n", "{5,6}{5,8}"},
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
       {"| position |\n|---|\n| {5,6} |\n{5,7} |\n", "list:4: a position stands outside the table"}});
}

}  // namespace
}  // namespace sylver
