#include "support/jobs.hpp"
#include "table/table_file.hpp"

namespace sylver {
namespace {

using Kinds = InFolder;
using KindsSlow = InFolder;

Json column(const std::vector<Json>& rows, const std::string& name) {
  Json cells = Json::array();
  for (const Json& row : rows) cells.push_back(row.at(name));
  return cells;
}

TEST_F(Kinds, AListKeepsItsOrderAndRepeats) {
  ASSERT_EQ(run(table_with("list", "positions = ['{9,11}', [2,3], '1', '11 9 20']")).status, 0);
  const std::vector<Json> rows = table("t");
  EXPECT_EQ(column(rows, "position"), R"([[9,11],[2,3],[1],[9,11]])"_json);
  EXPECT_EQ(
      rows[0],
      R"({"position":[9,11],"outcome":"N","winning_moves":[13,30],"moves_complete":true,"reason":"sweep",
      "limit":null,"gcd":1,"multiplicity":9,"frobenius":79,"genus":40,"ender":true,"quiet_end":true})"_json);
  EXPECT_EQ(rows[2]["frobenius"], -1);
}

TEST_F(Kinds, AListFileIsFoundBesideItsConfiguration) {
  std::filesystem::create_directory("sub");
  write("sub/list.txt", "\xef\xbb\xbf# mine\r\n4 5\r\n\r\n{5,7}  # too\r\n");
  ASSERT_EQ(sylver({"run", write("sub/job.toml", table_with("list", "file = 'list.txt'"))}).status, 0);
  EXPECT_EQ(column(table("t"), "winning_moves"), R"([[11],[8]])"_json);
}

TEST_F(Kinds, AFamilyHasItsVariables) {
  const std::string family =
      table_with("family", "position = '{m, 2n+1}'\nfor = ['m = 2..3', 'n = 1..4']\nwhere = 'gcd == 1'");
  ASSERT_EQ(run(family).status, 0);
  EXPECT_EQ(column(table("t"), "m"), R"([2,2,2,2,3,3])"_json);
  EXPECT_EQ(column(table("t"), "n"), R"([1,2,3,4,2,3])"_json);
}

TEST_F(Kinds, DistinctDropsRepeats) {
  ASSERT_EQ(run(table_with("family", "position = '{3,4,n}'\nfor = 'n = 5..9'\ndistinct = true")).status, 0);
  EXPECT_EQ(column(table("t"), "position"), R"([[3,4,5],[3,4]])"_json);
}

TEST_F(Kinds, ACensusCountsTheSameHoweverItIsKept) {
  for (const std::string range :
       {"genus = '0..12'", "frobenius = '3..17 step 2'", "genus = '1..14'\ncontains = '{7}'"}) {
    ASSERT_EQ(run(table_with("census", range), {"--overwrite", "--engine", "reference"}).status, 0);
    const std::vector<Json> counts = table("t_counts");
    const Json moves = column(table("t"), "winning_moves");
    const Json p_positions =
        column(sylver({"export", "results/job.h5", "--where", "outcome == P", "--format", "json"}).rows(),
               "position");
    for (const std::string keep : {"counts", "P", "all"}) {
      ASSERT_EQ(run(table_with("census", range + "\nkeep = '" + keep + "'"), {"--overwrite"}).status, 0);
      EXPECT_EQ(table("t_counts"), counts) << range << keep;
      EXPECT_TRUE(keep != "P" || column(table("t"), "position") == p_positions);
    }
    EXPECT_EQ(column(table("t"), "winning_moves"), moves);
  }
}

TEST_F(Kinds, ACensusHasItsKnownCounts) {
  ASSERT_EQ(run(table_with("census", "genus = '1..9'\nkeep = 'counts'")).status, 0);
  EXPECT_EQ(column(table("t_counts"), "p_positions"), R"([1,0,1,0,6,0,15,1,34])"_json);
  EXPECT_EQ(column(table("t_counts"), "quiet_ends"), R"([1,1,2,3,3,6,8,7,15])"_json);
}

TEST_F(KindsSlow, TheCensusAgreesWithAnotherProgram) {
  const auto known = known_values("computed/census-by-genus.tsv");
  SKIP_WITHOUT(known);
  ASSERT_EQ(sylver({"run", source_path("configs/census-by-genus.toml")}).status, 0);
  const std::vector<Json> rows = table("census_counts", "results/census-by-genus.h5");
  ASSERT_EQ(rows.size(), known.size());
  for (std::size_t index = 0; index < rows.size(); ++index) {
    for (const auto& [name, value] : known[index]) EXPECT_EQ(rows[index][name].dump(), value);
  }
}

TEST_F(Kinds, ALimitedCensusKeepsWhatItCannotJudge) {
  ASSERT_EQ(run(table_with("census", "genus = '1..17'\nkeep = 'P'\nmemory = '60K'\nthreads = 1")).status, 0);
  const Json last = table("t_counts").back();
  EXPECT_GT(last["unknown"], 0);
  const std::vector<Json> rows = table("t");
  EXPECT_EQ(std::count_if(rows.begin(), rows.end(),
                          [](const Json& row) { return row["genus"] == 17 && row["outcome"] == "unknown"; }),
            last["unknown"]);
  EXPECT_FALSE(list_tables("results/job.h5").front().complete);
  EXPECT_THAT(sylver({"export", "results/job.h5"}).error, HasSubstr("incomplete"));
}

TEST_F(Kinds, QuietEndCandidatesMeetTheirPrediction) {
  const Finished finished = run(table_with(
      "quiet-end",
      "base = ['{3,4}']\na = '5..7'\nb = '3..5'\nexpect = 'quiet_end == predicted'\nmoves = 'none'"));
  EXPECT_THAT(finished.out, HasSubstr("holds in 6 rows, fails in 0"));
  EXPECT_EQ(column(table("t"), "position"),
            R"([[5,9,12],[5,12,16],[6,15,20],[7,9,12],[7,12,16],[7,15,20]])"_json);
  EXPECT_EQ(column(table("t"), "predicted"), R"([false,false,true,true,true,true])"_json);
}

TEST_F(Kinds, RepliesSkipIllegalMoves) {
  ASSERT_EQ(run(table_with("replies", "position = '{4,6}'\nrange = '2..11'")).status, 0);
  EXPECT_EQ(column(table("t"), "move"), R"([2,3,5,7,9,11])"_json);
  EXPECT_EQ(column(table("t"), "answer"), R"([3,2,7,5,11,9])"_json);
}

TEST_F(Kinds, AnEvenCensusDescribesTheHalves) {
  ASSERT_EQ(run(table_with("census", "gcd = 2\ngenus = '0..5'\nkeep = 'P'")).status, 0);
  EXPECT_EQ(column(table("t"), "position"), R"([[4,6],[8,10,12,14],[8,12,18,22],[8,10,22]])"_json);
  EXPECT_EQ(column(table("t"), "genus"), R"([1,3,5,5])"_json);
  EXPECT_EQ(column(table("t_counts"), "positions"), R"([1,1,2,4,7,12])"_json);
}

TEST_F(Kinds, QuietEndsByFrobeniusNumber) {
  ASSERT_EQ(run(table_with("quiet-end", "frobenius = '1..5'")).status, 0);
  EXPECT_EQ(column(table("t"), "position"), R"([[2,3],[2,5],[3,4],[2,7]])"_json);
}

TEST_F(Kinds, ExpectReportsCounterexamplesAndTheUndecided) {
  const Finished finished =
      run(table_with("list", "positions = ['4 5', '2 3', '100003 100019 100043']\nexpect = 'outcome == N'"));
  EXPECT_EQ(finished.status, 1);
  EXPECT_THAT(finished.out, HasSubstr("holds in 1 row, fails in 1, undecided in 1"));
  EXPECT_THAT(finished.out, HasSubstr("Counterexample: {2,3} is P"));
  EXPECT_EQ(table("t").size(), 3U);
}

TEST_F(Kinds, AFilterOnTheOutcomeKeepsUndecidedRows) {
  const std::string list =
      table_with("list", "positions = ['4 5', '2 3', '100003 100019 100043']\nwhere = 'outcome == P'");
  EXPECT_EQ(run(list).status, 0);
  EXPECT_EQ(column(table("t"), "limit"), R"([null,"size"])"_json);
  EXPECT_EQ(run(list, {"--strict"}).status, 1);
}

TEST_F(Kinds, ThreadsAndInstructionSetsDoNotChangeTheFile) {
  const std::string family = table_with(
      "family", "position = '{a,b,c}'\nfor = ['a = 4..7', 'b = a..14', 'c = b..20']\nwhere = 'gcd == 1'");
  ASSERT_EQ(run(family, {"--threads", "1", "--output", "one.h5"}).status, 0);
  ASSERT_EQ(run(family, {"--threads", "7", "--portable", "--output", "seven.h5"}).status, 0);
  EXPECT_TRUE(read_file("one.h5") == read_file("seven.h5"));
}

TEST_F(KindsSlow, RowsSurviveTheBordersOfSegments) {
  ASSERT_EQ(run(table_with("family",
                           "position = '{4, 5, n % 13 + 2}'\nfor = 'n = 0..139999'\nexpect = '(outcome == P) "
                           "== (n % 13 == 9)'"))
                .status,
            0);
  Number expected = 0;
  read_table("results/job.h5", "t", [&](const TableRow& row) {
    ASSERT_EQ(std::get<Number>(row.at("n")), expected);
    ASSERT_EQ(std::get<Numbers>(row.at("position")), Position({4, 5, expected % 13 + 2}).generators());
    ++expected;
  });
  EXPECT_EQ(expected, 140000);
}

TEST_F(KindsSlow, AGameWithNoPeriodHasNoKnownMethod) {
  ASSERT_EQ(
      run("[[table]]\nname = 't'\nkind = 'game'\ngame = 'octal'\ncode = '.007'\nfor = 'n = 3, 10^9'").status,
      0);
  EXPECT_EQ(table("t")[0]["outcome"], "N");
  EXPECT_EQ(table("t")[1]["outcome"], "unknown");
  EXPECT_EQ(table("t")[1]["limit"], "no_known_method");
}

std::string family_of(const std::string& position, const std::string& loops) {
  return table_with("family", "position = '" + position + "'\nfor = [" + loops + "]\nmoves = 'none'");
}

// George Sicherman's rule for arithmetic progressions.
TEST_F(Kinds, AFamilyReadsAProgressionAsSolveDoes) {
  const auto job = [](const std::string& position) {
    return family_of(position, "'a = 4..12', 'd = 2..9', 's = 1..a-1'") +
           "where = 'gcd(a,d) == 1'\nexpect = 'quiet_end == ((a-2) % s == 0) and ender == quiet_end'";
  };
  const Finished refused = run(job("{a, a+d..a+s*d}"));
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.error, HasSubstr("it is ambiguous: the range may step by 2 or by 1"));
  EXPECT_THAT(refused.error, HasSubstr("Write a,a+d,...,a+s*d for the first"));
  for (const char* position : {"{a, a+d, ..., a+s*d}", "[a, a+d..a+s*d]", "{a..a+s*d step d}",
                               "$\\langle a, a+d, \\ldots, a+s\\cdot d \\rangle$"}) {
    ASSERT_EQ(run(job(position), {"--overwrite", "--strict"}).status, 0) << position;
    const std::vector<Json> rows = table("t");
    ASSERT_EQ(rows.size(), 289U);
    EXPECT_EQ(rows[2]["position"], R"([4,7,10,13])"_json);
  }
}

TEST_F(Kinds, AFamilyHasEveryNotationOfAPosition) {
  const std::map<std::string, Numbers> cases{
      {"(m, n)", {4, 7}},    {"(n+1)/2, gcd(n, 14)", {4, 7}},  {"NumericalSemigroup([m, n]);", {4, 7}},
      {"2*{m, n}", {8, 14}}, {"m{2, 3}+n", {7, 8, 12}},        {"{m}∪{n, n+2}", {4, 7, 9}},
      {"{m}+(n+2)", {4, 9}}, {"{0, m, n, ->}", {4, 7, 9, 10}}, {"{m, n, ..., m}", {4}},
      {"{m, n..n-1}", {4}},  {"{m, n...n+2}", {4, 7, 9}}};
  for (const auto& [position, generators] : cases) {
    ASSERT_EQ(run(family_of(position, "'m = 4', 'n = 7'"), {"--overwrite"}).status, 0) << position;
    EXPECT_EQ(table("t").at(0)["position"], Json(generators)) << position;
  }
  const std::map<std::string, std::string> causes{{"{m}+n+1", "one move or two"},
                                                  {"[m, n]+1", "every entry"},
                                                  {"{m, n, ..., 12}", "steps of 3 do not reach 12"},
                                                  {"{m, n..n+3}", "may step by 3 or by 1"},
                                                  {"{m-n, n}", "-3 cannot be named"},
                                                  {"{m, n", "ends too soon"}};
  for (const auto& [position, cause] : causes)
    EXPECT_THAT(run(family_of(position, "'m = 4', 'n = 7'"), {"--overwrite"}).error, HasSubstr(cause));
}

TEST_F(Kinds, OtherRowsCanShowThatARangeStepsByOne) {
  for (const char* position : {"{m, n..n+3}", "[m, n..n+3]"}) {
    ASSERT_EQ(run(family_of(position, "'m = 4', 'n = 7, 9'"), {"--overwrite"}).status, 0);
    EXPECT_EQ(column(table("t"), "position"), R"([[4,7,9,10],[4,9,10,11]])"_json);
  }
  EXPECT_THAT(run(family_of("{10, 12..n}", "'n = 19..20'"), {"--overwrite"}).error, HasSubstr("ambiguous"));
}

TEST_F(Kinds, AProgressionIsAnotherJobThanARange) {
  const auto identity = [](const std::string& position) {
    EXPECT_EQ(run(family_of(position, "'a = 7', 'd = 2..3'"), {"--overwrite"}).status, 0) << position;
    return TableFileReader("results/job.h5", kResultFormat).attributes().text("job");
  };
  // The digest that release 1.2.0 gave to {a, a+d..a+2d}, which it stepped by 1.
  EXPECT_EQ(identity("{a, a+d..a+2d step 1}"), "5a09d7d8-87a1-5dd1-a1b6-fd56dac3e9d3");
  EXPECT_NE(identity("{a, a+d, ..., a+2d}"), "5a09d7d8-87a1-5dd1-a1b6-fd56dac3e9d3");
}

}  // namespace
}  // namespace sylver
