// What the search of an infinite position keeps of its unfinished work, and where it goes on.
#include "base/machine/parallel.hpp"
#include "search/consult.hpp"
#include "search/search.hpp"
#include "support/support.hpp"

namespace sylver {
namespace {

Verdict solve_with(FactBase& facts, const char* text, const SearchOptions& options) {
  MemoryAccount memory;
  const Position position = at(text);
  return Search(facts, options, {.memory = memory}).solve({&position, 1}).front();
}

TEST(Steering, TheMoveInTheWayKeepsItsRefutedOddMoves) {
  FactBase facts;
  ASSERT_EQ(solve_with(facts, "8 10", {.max_move = 100}).open_moves, Numbers{22});
  const SourcedFact* in_the_way = facts.find(at("8 10 22"));
  ASSERT_NE(in_the_way, nullptr);
  EXPECT_EQ(in_the_way->fact.outcome, Outcome::unknown);
  EXPECT_GE(in_the_way->fact.decided_to, 99);
  EXPECT_THAT(in_the_way->fact.open_moves, IsEmpty());
}

TEST(Steering, MovesThatAnEarlierRunLeftOpenAreNotTriedBeyondTheLimit) {
  FactBase facts;
  facts.add_own(at("12 15 21"), {.decided_to = 50, .open_moves = {40, 41, 49, 50}});
  const Verdict verdict = solve_with(facts, "12 15 21", {.max_move = 41});
  EXPECT_EQ(verdict.limit, Limit::moves);
  EXPECT_EQ(facts.find(at("12 15 21"))->fact.open_moves, (Numbers{49, 50}));
}

TEST(Steering, ProbablyPProvesNothing) {
  FactBase facts;
  EXPECT_FALSE(is_probably_p(at("8 10"), facts));
  EXPECT_EQ(solve_with(facts, "8 10", {.max_move = 100}).outcome, Outcome::unknown);
  EXPECT_TRUE(is_probably_p(at("8 10"), facts));
  // It is long, so a later odd move may win.
  EXPECT_FALSE(is_probably_p(at("8 10 22"), facts));
  EXPECT_EQ(solve_with(facts, "8 10", {}).winning_moves, Numbers{22});
  EXPECT_FALSE(is_probably_p(at("8 10"), facts));
}

TEST(SteeringSlow, ARefutedMoveIsNoLongerOpenWhenTheNextIsSieved) {
  const Position position = at("16 30");
  FactBase facts;
  int sieves = 0;
  const auto look = [&](std::string_view activity, std::optional<double> /*share*/) {
    if (!activity.starts_with("{16,30}, move 50: sieving")) return;
    ++sieves;
    for (const Number move : facts.find(position)->fact.open_moves) {
      const SourcedFact* reached = facts.find(position.play(move));
      EXPECT_TRUE(reached == nullptr || reached->fact.outcome == Outcome::unknown) << move;
    }
  };
  MemoryAccount memory;
  const SearchContext context{memory, {}, look};
  const SearchOptions options{.moves = Moves::any, .time_limit = std::nullopt};
  with_threads(1, [&] { Search(facts, options, context).solve({&position, 1}); });
  EXPECT_GT(sieves, 0);
}

}  // namespace
}  // namespace sylver
