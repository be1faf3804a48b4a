#include "search/coprime_moves.hpp"

#include <numeric>

#include "search/engines.hpp"
#include "support/support.hpp"

namespace sylver {
namespace {

TEST(CoprimeMovesSlow, OneSweepAgreesWithASearchOfEachMove) {
  for (const auto& [text, bound] : std::map<std::string, Number>{{"9 12 15", 70},
                                                                 {"12 15 18 21", 61},
                                                                 {"9 15 21", 5},
                                                                 {"12 16 20", 35},
                                                                 {"18 24 30", 19},
                                                                 {"27 36 45", 13}}) {
    FactBase facts;
    MemoryAccount memory;
    const SearchContext context{memory};
    const SearchOptions options;
    Engines(facts, options, context).sweep_coprime_moves(at(text), bound, Budget(context, std::nullopt));
    ASSERT_NE(facts.find(at(text)), nullptr) << text;
    const Number last = bound;
    facts.for_each([&](const Generators& generators, const SourcedFact& known) {
      const Position position(generators);
      for (Number move = 2; move <= last; ++move) {
        if (position.contains(move)) continue;
        ASSERT_EQ(known.fact.decides(move), std::gcd(move, position.gcd()) == 1) << position << move;
        if (!known.fact.decides(move)) continue;
        const Outcome reached = solve(position.play(move), {.moves = Moves::none, .theorems = false}).outcome;
        EXPECT_EQ(std::ranges::binary_search(known.fact.winning_moves, move), reached == Outcome::P)
            << position << move;
      }
    });
  }
}

TEST(CoprimeMovesSlow, BecomeFactsOfThePositionsThatContainIt) {
  FactBase facts;
  MemoryAccount memory;
  const SearchContext context{memory};
  const SearchOptions options;
  Engines(facts, options, context).sweep_coprime_moves(at("12 21 27"), 200, Budget(context, std::nullopt));
  ASSERT_NE(facts.find(at("12 15 21 27")), nullptr);
  EXPECT_EQ(facts.find(at("12 15 21 27"))->fact.decided_to, 200);
  EXPECT_EQ(facts.find(at("3"))->fact.winning_moves, Numbers{2});
}

TEST(CoprimeMovesSlow, NoWinnerSoFarIsNotP) {
  EXPECT_EQ(solve(at("12 21 27"), {.max_move = 600}),
            (Verdict{.limit = Limit::moves, .searched_to = 600, .open_moves = {15, 30}}));
}

// Eight times the bound, from 5500 to 44000, was measured to take 112 times as long in {12,15,21}.
TEST(CoprimeBounds, ExpectVisitsToGrowDearerInTheThousands) {
  CoprimeBounds bounds(at("12 15 21"), kLargestNumber);
  while (bounds.next() < 5000) bounds.advance(bounds.next_seconds());
  const double first = bounds.next_seconds();
  // The counts alone would promise no growth at all.
  for (int doubling = 0; doubling < 3; ++doubling) bounds.advance(first);
  EXPECT_THAT(bounds.next_seconds() / first, testing::AllOf(testing::Gt(112 / 2), testing::Lt(112 * 2)));
}

TEST(TallPositionsSlow, AreSweptWhateverTheirFrobeniusNumber) {
  EXPECT_THAT(solve(at("12 15 21 3232")).winning_moves, testing::Contains(3185));
  EXPECT_EQ(solve(at("2 60001"), {.engine = Engine::sweep}).winning_moves, Numbers{3});
}

}  // namespace
}  // namespace sylver
