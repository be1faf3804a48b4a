#include "api/session.hpp"
#include "base/text/strings.hpp"
#include "support/support.hpp"

namespace sylver {
namespace {

using SievePlots = InFolder;

TEST_F(SievePlots, HaveADarkCellExactlyForEachPPosition) {
  for (const char* text : {"8 10 22", "4 10", "6 8", "10 16 24", "2"}) {
    const SieveWindow window = Session("test", {}, {}).sieve(at(text), {});
    for (const SieveWindow::Line& line : window.lines) {
      std::vector<Position> positions;
      for (Number n = window.first_move; n <= window.last_move(); n += 2) {
        positions.push_back(at(text));
        for (const Linear& number : line.added) positions.back() = positions.back().play(number.at(n));
      }
      std::vector<bool> is_p;
      for (const Verdict& verdict : solve(positions, {.moves = Moves::none, .engine = Engine::sweep}))
        is_p.push_back(verdict.outcome == Outcome::P);
      EXPECT_EQ(line.is_p, is_p) << text;
    }
  }
}

TEST_F(SievePlots, SayWhyThePositionHasItsOutcome) {
  const auto words = [](const Words& arguments) { return replace_all(sylver(arguments).out, "\n", " "); };
  EXPECT_THAT(words({"plot", "8", "10", "22"}),
              HasSubstr("repeat with the period 8. So no odd move wins. No even move wins."));
  EXPECT_THAT(words({"plot", "10 26 44"}), HasSubstr("so the move 2383 wins"));
  EXPECT_THAT(words({"plot", "10 26 44", "--max-move", "999"}), HasSubstr("is unknown"));
  EXPECT_THAT(words({"plot", "4 10"}), HasSubstr("Among the even moves, 6 wins."));
  EXPECT_THAT(words({"plot", "12 16 22"}), HasSubstr("The position is short, so no odd move above 21 wins"));
  EXPECT_THAT(sylver({"plot", "9 11"}).error, HasSubstr("has the gcd 1"));
}

TEST_F(SievePlots, ReplaceOnlyAFigure) {
  ASSERT_EQ(sylver({"plot", "4 6", "--output", "a.svg"}).status, 0);
  ASSERT_EQ(sylver({"plot", "4 6", "--output", "a.svg", "--caption", "<b> & c"}).status, 0);
  EXPECT_THAT(read_file("a.svg"), HasSubstr(">&lt;b&gt; &amp; c<"));
  EXPECT_EQ(sylver({"plot", "4 6", "--output", write("mine.svg", "<svg/>")}).status, 2);
}

}  // namespace
}  // namespace sylver
