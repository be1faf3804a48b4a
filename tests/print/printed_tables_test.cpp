#include "base/text/strings.hpp"
#include "support/edits.hpp"
#include "support/jobs.hpp"
#include "table/expression/expression.hpp"

namespace sylver {
namespace {

class PrintedTables : public InFolder {
 protected:
  void SetUp() override {
    InFolder::SetUp();
    run(list_of("'4 11', '4 9', '4 5 11', '8 14', '8 10 22', '6 9', '8 30 34', '2 3'", "max_move = 999"));
  }

  static Finished exported(Words flags) {
    flags.insert(flags.begin(), {"export", "results/job.h5"});
    return sylver(flags);
  }
  /// The lines after the heading, with spaces between the cells.
  static Words lines(const std::string& columns, Words flags = {}) {
    flags.insert(flags.end(), {"--columns", columns, "--format", "tsv"});
    const Words all = split(replace_all(exported(flags).out, "\t", " "), '\n');
    return all.size() < 2 ? Words() : Words(all.begin() + 1, all.end() - 1);
  }
};

TEST_F(PrintedTables, AreSortedByColumnsAndExpressions) {
  EXPECT_THAT(
      lines("position", {"--sort", "position"}),
      ElementsAre("{2,3}", "{4,5,11}", "{4,9}", "{4,11}", "{6,9}", "{8,10,22}", "{8,14}", "{8,30,34}"));
  EXPECT_THAT(lines("position", {"--sort", "-multiplicity,max(position)", "--where", "gcd > 1"}),
              ElementsAre("{8,14}", "{8,10,22}", "{8,30,34}", "{6,9}"));
  // Nulls come last in either direction.
  EXPECT_THAT(lines("g=genus,gcd", {"--sort", "-g,-gcd"}),
              ElementsAre("15 1", "12 1", "5 1", "1 1", "3", "2", "2", "2"));
  EXPECT_THAT(lines("gcd,positions", {"--count-by", "gcd", "--sort", "positions"}),
              ElementsAre("3 1", "2 3", "1 4"));
  EXPECT_THAT(exported({"--sort", "genis"}).error, HasSubstr("did you mean 'genus'"));
  EXPECT_THAT(exported({"--sort", "gcd,"}).error, HasSubstr("empty item"));
}

TEST_F(PrintedTables, RunInColumnsAsAList) {
  EXPECT_THAT(
      exported({"--layout", "list", "--format", "markdown", "--where", "outcome == P", "--sort", "position"})
          .out,
      HasSubstr("|\n| {2,3} | {4,5,11} | {6,9} | {8,10,22} | {8,14} |\n"));
  // Where not all are P, no entry may pass for one.
  EXPECT_THAT(exported({"--layout", "list", "--format", "latex"}).out,
              testing::AllOf(HasSubstr("\\toprule\n$\\{4,11\\}\\ [5]$"), HasSubstr("$\\{8,30,34\\}\\ ?$")));
  EXPECT_THAT(exported({"--layout", "list", "--format", "markdown", "--columns", "gcd"}).out,
              HasSubstr("|\n| 1 | 2 | 3 |  |"));
  EXPECT_EQ(exported({"--layout", "list"}).out, exported({}).out);
}

TEST_F(PrintedTables, KnowShortPositionsAndHalves) {
  EXPECT_THAT(
      lines("position,short,long,half_genus,half_frobenius", {"--where", "short or long or genus == 1"}),
      ElementsAre("{8,14} true false 9 17", "{8,10,22} false true 5 7", "{6,9} true false",
                  "{8,30,34} false true 14 26", "{2,3}"));
  EXPECT_THAT(lines("long=gcd+1", {"--where", "gcd == 3"}), ElementsAre("4"));
  const Json info = sylver({"info", "4 5 11", "--json"}).rows().at(0);
  EXPECT_EQ(info["pseudo_frobenius"], Json({6, 7}));
  for (const std::string& name : Expression::derived_names())
    EXPECT_TRUE(sylver({"info", "8 14", "--json"}).rows().at(0).contains(name)) << name;
}

TEST_F(PrintedTables, HaveRatiosThatAreComparedExactly) {
  EXPECT_THAT(lines("r=ratio(frobenius,genus)", {"--sort", "-r", "--where", "ratio(frobenius,genus) < 1.92"}),
              ElementsAre("1.9166666666666667", "1.4", "1.0"));
  EXPECT_THAT(lines("-ratio(gcd,4),ratio(1,gcd-3)", {"--where", "gcd == 3"}), ElementsAre("-0.75"));
  const auto holds = [](const std::string& condition) {
    return !lines("gcd", {"--where", condition}).empty();
  };
  EXPECT_TRUE(holds("ratio(10^17+1, 10^17) > 1"));
  EXPECT_TRUE(holds("ratio(1,-2) == -0.5 and ratio(1,-2) < ratio(1,-3) and 0.1 == ratio(1,10)"));
  EXPECT_FALSE(holds("ratio(1,3) == 0.3333333333333333"));
  EXPECT_THAT(exported({"--where", "frobenius/genus > 1.5"}).error, HasSubstr("numbers are whole"));
  EXPECT_THAT(exported({"--columns", "2*ratio(1,2)"}).error, HasSubstr("not computed with"));
  EXPECT_THAT(exported({"--columns", "ratio(2,3)", "--format", "markdown"}).out, HasSubstr("| 0.6667 |"));
  EXPECT_EQ(exported({"--columns", "r=ratio(gcd,8)", "--format", "json"}).rows().at(0)["r"], 0.125);
  EXPECT_THAT(
      read_result("results/job.h5", {.where = "gcd == 3", .columns = "ratio(gcd,2)"}).columns.at(0).decimals,
      ElementsAre(1.5));
  EXPECT_THAT(plot_table("results/job.h5", {.columns = "genus,ratio(frobenius,genus)"}),
              HasSubstr(">1.8</text>"));
}

TEST_F(PrintedTables, AreComparedWithOtherResults) {
  std::filesystem::rename("results/job.h5", "ours.h5");
  run(list_of("'4 9', '8 30 34', '4 5', '8 14'", "moves = 'all'"));
  EXPECT_THAT(sylver({"compare", "ours.h5", "results/job.h5"}).out,
              HasSubstr("Of 4 rows: 2 agree, 0 disagree, 1 undecided, 1 not in our results."));
  EXPECT_EQ(sylver({"compare", "ours.h5", "results/job.h5", "--strict"}).status, 1);

  // Their row for {8,30,34} now says that it was searched past the winner, and found none.
  edit_table("ours.h5", "t", [](const Schema& schema, Batch& batch, Attributes&) {
    batch.columns[find_column(schema, "searched_to").value()].values[6] = 50'000;
    batch.columns[find_column(schema, "winning_moves").value()].values[1] = 23;
  });
  const Finished compared = sylver({"compare", "results/job.h5", "ours.h5"});
  EXPECT_EQ(compared.status, 1);
  EXPECT_THAT(
      compared.out,
      testing::AllOf(HasSubstr("ours.h5, table t, row 2: disagrees: {4,9}: their move 23 does not win"),
                     HasSubstr("they refute the winning move 49337")));
}

TEST_F(PrintedTables, CompareCountsOnlyOfTheSameCensus) {
  const auto census = [](const std::string& keys, const std::string& file) {
    run(table_with("census", "keep = 'counts'\n" + keys), {"--output", file});
  };
  census("genus = '1..6'", "six.h5");
  census("genus = '1..8'", "eight.h5");
  census("genus = '1..6'\ngcd = 2", "doubles.h5");
  EXPECT_THAT(sylver({"compare", "six.h5", "eight.h5"}).out,
              HasSubstr("6 agree, 0 disagree, 0 undecided, 2 not in"));
  EXPECT_THAT(sylver({"compare", "six.h5", "doubles.h5"}).out,
              HasSubstr("0 agree, 0 disagree, 0 undecided, 6 not in"));
}

}  // namespace
}  // namespace sylver
