#include "engine/theorems.hpp"
#include "search/consult.hpp"
#include "semigroup/apery_set.hpp"
#include "support/support.hpp"

namespace sylver {
namespace {

// What consult() makes of `position` if `move` is open in it, and `replies` are all that is open after that.
Outcome with_open_replies(const Position& position, Number move, const Numbers& replies,
                          bool theorems = true) {
  FactBase facts;
  facts.add_own(position.play(move), {.decided_to = kEveryMove, .open_moves = replies}, {});
  const SourcedFact known{{.decided_to = move, .open_moves = moves_up_to(position, move)}};
  return consult(position, facts, theorems, known).fact.outcome;
}

TEST(StrategyStealing, NeedsEveryOpenReplyToEliminateTheMove) {
  EXPECT_EQ(with_open_replies(at("12 27"), 42, {21, 30}), Outcome::N);
  EXPECT_EQ(with_open_replies(at("12 27"), 42, {21, 30, 45}), Outcome::unknown);
  EXPECT_EQ(with_open_replies(at("12 27"), 42, {21, 30}, false), Outcome::unknown);
}

TEST(StrategyStealing, AgreesWithASearchForAWinningMove) {
  constexpr Number kLastMove = 40;
  std::map<Outcome, int> conclusions;
  for (const char* text : {"4 6", "4 10", "6 8", "6 10", "6 14", "8 10", "8 14", "6 9", "6 15", "8 12"}) {
    const Position position = at(text);
    for (const Number move : moves_up_to(position, kLastMove)) {
      const Position reached = position.play(move);
      const std::optional<Number> last = last_move_that_can_win(reached);
      if (!last || fact_without_search(position, true).outcome != Outcome::unknown) continue;
      // The true winners stay open, and so does every reply that eliminates the move.
      const Verdict truth = solve(reached, {.moves = Moves::all});
      ASSERT_TRUE(truth.moves_complete) << reached.to_string();
      Numbers replies = moves_up_to(reached, *last);
      std::erase_if(replies, [&](Number reply) {
        return !position.play(reply).contains(move) && std::ranges::count(truth.winning_moves, reply) == 0;
      });
      const Outcome outcome = with_open_replies(position, move, replies);
      ++conclusions[outcome];
      if (outcome == Outcome::N) {
        EXPECT_THAT(solve(position).winning_moves, Not(IsEmpty())) << text << ", " << move;
      }
    }
  }
  EXPECT_GT(conclusions[Outcome::N], 3);
  EXPECT_GT(conclusions[Outcome::unknown], 3);
}

}  // namespace
}  // namespace sylver
