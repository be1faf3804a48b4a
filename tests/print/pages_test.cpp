// What a reader of a printed table or figure is told. tests/manual/example_test.sh compiles the LaTeX.
#include <regex>

#include "base/text/strings.hpp"
#include "support/support.hpp"

namespace sylver {
namespace {

class PrintedPages : public InFolder {
 protected:
  static void make_family(const std::string& position, const std::string& loops,
                          const std::string& more = "") {
    ASSERT_EQ(run("[[table]]\nname = 't'\nkind = 'family'\nposition = '" + position + "'\nfor = [" + loops +
                  "]\n" + more)
                  .status,
              0);
  }

  static Finished printed(const std::string& format, Words flags = {}) {
    flags.insert(flags.begin(), {"export", "results/job.h5", "--format", format});
    return sylver(flags);
  }

  static Finished plotted(Words flags) {
    flags.insert(flags.begin(), {"plot", "results/job.h5", "--output", "figure.svg"});
    Finished finished = sylver(flags);
    finished.out = read_file("figure.svg");
    return finished;
  }
};

TEST_F(PrintedPages, AGridTellsUnknownFromAnUnnamedWinAndHasAKey) {
  make_family("{8, m, n}", "'m = 30', 'n = 34, 12, 1001'", "moves = 'none'\nmax_move = 20");
  const Words grid{"--layout", "grid", "--columns", "m,n,winning_moves", "--where", "n < 1000"};
  EXPECT_THAT(printed("csv", grid).out, testing::EndsWith("30,[...],?\n"));
  const std::string latex = printed("latex", grid).out;
  EXPECT_THAT(latex, HasSubstr("& ? \\\\"));
  EXPECT_THAT(latex, HasSubstr("A question mark stands for"));
  EXPECT_THAT(latex, Not(HasSubstr("empty list")));
}

TEST_F(PrintedPages, AWideGridIsCutIntoPanelsThatHoldEveryCellOnce) {
  make_family("{m, n}", "'m = 4..6', 'n = 7..60'");
  const std::string latex =
      printed("latex", {"--layout", "grid", "--columns", "m,n,winning_moves", "--label", "wide"}).out;
  const auto count = [&](const char* pattern) {
    const std::regex expression(pattern);
    return std::distance(std::sregex_iterator(latex.begin(), latex.end(), expression),
                         std::sregex_iterator());
  };
  EXPECT_GT(count("begin\\{tabular"), 2);
  EXPECT_EQ(count("& \\$\\["), 3 * 54);
  EXPECT_EQ(count("label\\{wide"), 1);
  EXPECT_THAT(latex, HasSubstr("The empty list $[\\,]$ says that no move wins."));
}

TEST_F(PrintedPages, BothAxesOfAPlotAreLinear) {
  make_family("{4, a, b}", "'a = 5..21 step 2', 'b = a+2..3a step 4'", "where = 'outcome == P'");
  const std::string svg = plotted({}).out;
  const std::vector<Json> rows = table("t");
  const std::regex mark(
      R"re(<rect x="([-\d.]+)" y="([-\d.]+)" width="[\d.]+" height="[\d.]+" fill="#08457e")re");
  const std::vector<std::smatch> marks(std::sregex_iterator(svg.begin(), svg.end(), mark), {});
  ASSERT_EQ(marks.size(), rows.size() + 1) << "with that of the legend";
  for (const auto& [group, name] : {std::pair(1, "a"), std::pair(2, "b")}) {
    std::vector<double> slopes;
    for (std::size_t row = 1; row < rows.size(); ++row)
      slopes.push_back((std::stod(marks[row][group]) - std::stod(marks[0][group])) /
                       (rows[row][name].get<double>() - rows[0][name].get<double>()));
    EXPECT_THAT(slopes, testing::Each(testing::DoubleNear(slopes.front(), 0.01))) << name;
  }
  EXPECT_THAT(plotted({"--columns", "a,excess=b-2a"}).out, HasSubstr(">excess<"));
}

TEST_F(PrintedPages, CaptionsStayValid) {
  make_family("{3, n}", "'n = 4..5'", "nim = true");
  const Finished latex = printed("latex", {"--caption", "n ≤ 5, Erdős, 中"});
  EXPECT_THAT(latex.out, HasSubstr("\\caption{n $\\le$ 5, Erdős, U+4E2D}"));
  EXPECT_THAT(latex.error, HasSubstr("pdflatex lacks"));
  EXPECT_THAT(printed("latex", {"--latex-caption", "$n \\le 5$"}).out, HasSubstr("\\caption{$n \\le 5$}"));
  EXPECT_EQ(printed("markdown", {"--latex-caption", "$n$"}).status, 2);
  const Finished b_file = printed("bfile", {"--caption", "n ≤ 5, é"});
  EXPECT_THAT(b_file.out, testing::StartsWith("# n <= 5, ?\n"));
  EXPECT_THAT(b_file.error, HasSubstr("ASCII"));
  const Finished figure = plotted({"--columns", "n", "--caption", "caf\xe9 <b>\xef\xbf\xbf"});
  EXPECT_THAT(figure.out, HasSubstr("&lt;b&gt;</text>"));
  EXPECT_EQ(utf8_of(characters_of(figure.out)), figure.out);
  EXPECT_THAT(figure.error, HasSubstr("not UTF-8"));
}

TEST_F(PrintedPages, APlotSaysWhatItCannotPlace) {
  make_family("{4, n}", "'n = 5..7'");
  EXPECT_THAT(plotted({"--columns", "n,min(winning_moves)"}).error, HasSubstr("Left out: 1 row"));
  for (const char* columns : {"x=(n%2)*(2^62-1+2^62)", "n,x=2^62-1+2^62"})
    EXPECT_THAT(plotted({"--columns", columns}).error, HasSubstr("too far apart"));
}

TEST_F(PrintedPages, ABFileWarnsOfIndicesThatSkipOrRepeat) {
  make_family("{3, n}", "'n = 4..8'", "where = 'gcd == 1'");
  EXPECT_THAT(printed("bfile", {"--columns", "n,genus"}).error, HasSubstr("7 follows 5"));
  EXPECT_THAT(printed("bfile", {"--columns", "gcd,genus"}).error, HasSubstr("1 follows 1"));
  EXPECT_EQ(printed("bfile", {"--columns", "genus"}).error, "");
}

TEST_F(PrintedPages, SayWhatMadeThemAndCanStillBeRead) {
  make_family("{4, n}", "'n = 5..7'", "max_move = 777");
  const std::string where = "n --1 >\n0";
  const auto made_by = testing::AllOf(HasSubstr("Made by sylver " + std::string(version())),
                                      HasSubstr(", job "), HasSubstr("max_move = 777"));
  for (const auto& [format, comment] :
       std::map<std::string, std::string>{{"latex", "% "}, {"markdown", "<!-- "}, {"bfile", "# "}}) {
    Words flags{"--where", where};
    if (format == "bfile") flags.insert(flags.end(), {"--columns", "n,gcd"});
    const std::string text = printed(format, flags).out;
    EXPECT_THAT(split(text, '\n'), testing::Contains(testing::AllOf(testing::StartsWith(comment), made_by)))
        << text;
    const Finished compared = sylver({"compare", "results/job.h5", write("table." + format, text)});
    EXPECT_EQ(compared.status, 0) << format << compared.error << compared.out;
  }
  EXPECT_THAT(printed("markdown", {"--where", where}).out, HasSubstr("n - -1 > 0"));
  EXPECT_THAT(plotted({"--columns", "n"}).out, made_by);
  EXPECT_THAT(printed("csv").out, Not(HasSubstr("Made by")));
}

TEST_F(PrintedPages, TheConfigurationOfAResultMakesItAgain) {
  const std::string plain =
      "# A comment\n[[table]]\nname = 't'\nkind = 'replies'\nposition = '{4}'\nrange = '2..9'\n";
  run(plain);
  EXPECT_EQ(sylver({"config", "results/job.h5"}).out, plain);

  write("list.txt", "{9,11}\n{4,6}\n{8,30,34}\n{5,7}\n");
  run(plain +
          "[[table]]\nname = 'u'\nkind = 'list'\nFile = 'list.txt'\nMax-Move = 5\nwhere = '7 not in "
          "position'",
      {"--overwrite", "--moves", "least", "--max-move", "99", "--nim"});
  std::filesystem::remove("list.txt");
  const Finished again = sylver({"run", write("again.toml", sylver({"config", "results/job.h5"}).out)});
  ASSERT_EQ(again.status, 0) << again.error;
  for (const char* name : {"t", "u"}) EXPECT_EQ(table(name, "results/again.h5"), table(name));
  EXPECT_EQ(sylver({"config", source_path("tests/fixtures/result-1.h5")}).out,
            read_file(source_path("tests/fixtures/result-1.toml")));
}

TEST_F(PrintedPages, TheTableOfAShortPositionReadsAsAProof) {
  const std::string text = sylver({"prove", "8", "14", "--output", "proof.h5"}).out;
  EXPECT_THAT(
      text,
      HasSubstr(
          "2 times {4,7}, which is symmetric: its Frobenius number 17 is one less than twice its genus 9"));
  EXPECT_THAT(text, testing::ContainsRegex("\n  3 +2 +\\{2,3\\}"));
}

TEST_F(PrintedPages, ShortnessIsExplainedForACompositeGcd) {
  EXPECT_THAT(sylver({"info", "16"}).out, HasSubstr("16 is not prime, and infinitely many"));
  EXPECT_THAT(sylver({"info", "8", "14"}).out, HasSubstr("So only finitely many moves can win."));
}

TEST_F(PrintedPages, PlayHasHelpAndAvoidsAMoveThatIsKnownToLose) {
  const std::string game = sylver({"play", "--time-limit", "0.2s"}, "help\n16\nquit\n").out;
  EXPECT_THAT(game, HasSubstr("to take back your last move"));
  const std::size_t answer = game.find("I name ");
  ASSERT_NE(answer, std::string::npos);
  EXPECT_EQ(std::stoi(game.substr(answer + 7)) % 2, 0) << "every odd reply to 16 loses";
}

// As in Achim Flammenkamp's table of the octal games.
TEST(OctalSlow, FindsALatePeriod) {
  EXPECT_THAT(sylver({"game", "octal", ".127", "1000000"}).out, HasSubstr("period 4 from 46578"));
}

TEST_F(PrintedPages, ACaptionFormsNoLigatures) {
  make_family("{4, n}", "'n = 5'");
  EXPECT_THAT(printed("latex", {"--caption", "With --moves---all, ''a,,b ?‘"}).out,
              HasSubstr("\\caption{With -{}-moves-{}-{}-all, '{}'a,{},b ?{}‘}"));
}

TEST_F(PrintedPages, APlotReplacesOnlyAFigureOfOurs) {
  make_family("{m, n}", "'m = 4..5', 'n = 6..7'");
  write("figure.svg", "<svg>a week of drawing</svg>");
  const Finished refused = plotted({});
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.error, HasSubstr("--overwrite"));
  EXPECT_EQ(refused.out, "<svg>a week of drawing</svg>");
  EXPECT_EQ(plotted({"--overwrite"}).status, 0);
  EXPECT_THAT(plotted({"--caption", "Again"}).out, HasSubstr(">Again<"));
}

TEST_F(PrintedPages, ACensusOfDoublesSaysWhatIsOfTheHalf) {
  const std::string census = "[[table]]\nname = 't'\nkind = 'census'\ngenus = '1..3'\n";
  ASSERT_EQ(run(census + "gcd = 2").status, 0);
  const Words columns{"--columns", "position,genus,multiplicity"};
  const std::string markdown = printed("markdown", columns).out;
  EXPECT_THAT(markdown, HasSubstr("| position | genus (half) | multiplicity (whole) |"));
  EXPECT_THAT(markdown, HasSubstr("| {4,6} | 1 | 4 |"));
  EXPECT_THAT(markdown, HasSubstr("twice a numerical semigroup"));
  EXPECT_THAT(sylver({"compare", "results/job.h5", write("theirs.md", markdown)}).out, HasSubstr("7 agree"));
  EXPECT_THAT(printed("latex", columns).out, HasSubstr("genus (half) & multiplicity (whole)"));
  EXPECT_THAT(printed("csv", columns).out, testing::StartsWith("position,genus,multiplicity\n"));
  EXPECT_THAT(printed("csv", columns).error, HasSubstr("those of the half"));

  ASSERT_EQ(run(census + "gcd = 2\nkeep = 'counts'", {"--overwrite"}).status, 0);
  EXPECT_THAT(printed("markdown").out,
              HasSubstr("| genus (half) | positions | P-positions | quiet ends (half)"));
  EXPECT_THAT(plotted({}).out, HasSubstr(">genus (half)<"));
  EXPECT_THAT(plotted({}).out, HasSubstr("Each position is twice"));

  ASSERT_EQ(run(census, {"--overwrite"}).status, 0);
  EXPECT_THAT(printed("markdown", columns).out + plotted({}).out, Not(HasSubstr("half")));
}

}  // namespace
}  // namespace sylver
