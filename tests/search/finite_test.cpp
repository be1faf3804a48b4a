#include <numeric>

#include "search/planner.hpp"
#include "support/support.hpp"

namespace sylver {
namespace {

using namespace std::chrono_literals;

TEST(FinitePositions, HaveTheirWorkedValues) {
  const std::map<std::string, Numbers> winning_moves{{"4 5", {11}},
                                                     {"5 7", {8}},
                                                     {"7 9", {19, 24}},
                                                     {"9 11", {13, 30}},
                                                     {"9 10 12", {11, 13, 14, 17}},
                                                     {"2 3", {}},
                                                     {"4 5 11", {}},
                                                     {"4 6 63 65", {61}},
                                                     {"4 6 65 67", {}},
                                                     {"2 257", {3}},
                                                     {"2 513", {3}},
                                                     {"5 9 11 12 13", {4}}};
  for (const auto& [text, moves] : winning_moves) {
    for (const Engine engine : {Engine::automatic, Engine::reference, Engine::sweep}) {
      const Verdict verdict = solve(at(text), {.engine = engine});
      EXPECT_EQ(verdict.outcome, moves.empty() ? Outcome::P : Outcome::N) << text;
      EXPECT_EQ(verdict.winning_moves, moves) << text;
      EXPECT_TRUE(verdict.moves_complete && verdict.limit == Limit::none) << text;
    }
  }
}

TEST(FinitePositions, TheGameIsOverAfterOne) {
  EXPECT_EQ(solve(at("1")),
            (Verdict{.outcome = Outcome::N, .moves_complete = true, .reason = Reason::game_over}));
}

TEST(FinitePositions, AHugePairIsNByHutchingsAlone) {
  EXPECT_EQ(solve(at("65537 65539")),
            (Verdict{.outcome = Outcome::N, .reason = Reason::hutchings, .limit = Limit::size}));
  EXPECT_EQ(solve(at("65537 65539"), {.theorems = false}), (Verdict{.limit = Limit::size}));
  EXPECT_EQ(solve(at("65537 65539"), {.moves = Moves::none}).limit, Limit::none);
}

TEST(FinitePositions, FewerMovesAreNeverCalledComplete) {
  for (const Moves moves : {Moves::least, Moves::any}) {
    EXPECT_EQ(solve(at("22 23"), {.moves = moves}), (Verdict{Outcome::N, {5}, false, Reason::hutchings}));
    EXPECT_EQ(solve(at("9 10 12"), {.moves = moves}), (Verdict{Outcome::N, {11}, false, Reason::sweep}));
  }
  EXPECT_EQ(solve(at("9 10 12"), {.moves = Moves::none}),
            (Verdict{Outcome::N, {}, false, Reason::hutchings}));
  EXPECT_TRUE(solve(at("4 5 11"), {.moves = Moves::none}).moves_complete);
}

TEST(FinitePositions, ALimitNeverGivesAFalseOutcome) {
  const Position p_position = at("16,20,28,86,105");
  EXPECT_EQ(solve(p_position, {.time_limit = 0ms}), (Verdict{.limit = Limit::time}));
  EXPECT_EQ(solve(p_position, {}, {.memory_bytes = 200'000}), (Verdict{.limit = Limit::memory}));
  EXPECT_EQ(solve(p_position, {.engine = Engine::reference}, {.memory_bytes = 200'000}),
            (Verdict{.limit = Limit::memory}));
}

TEST(FinitePositionsSlow, AHardRowCostsNoEasyOne) {
  const std::vector<Verdict> verdicts =
      solve({at("13 14"), at("13 36"), at("13 15 16 17"), at("1000 1001 1003"), at("13 14 15")},
            {.engine = Engine::sweep}, {.threads = 1, .memory_bytes = 1'000'000});
  EXPECT_EQ(verdicts[1].limit, Limit::memory);
  EXPECT_FALSE(verdicts[1].moves_complete);
  EXPECT_EQ(verdicts[3].limit, Limit::size);
  for (const std::size_t easy : {0, 2, 4}) EXPECT_TRUE(verdicts[easy].moves_complete) << easy;
}

TEST(FinitePositions, AStopRequestIsObeyed) {
  const std::stop_source stop;
  stop.request_stop();
  EXPECT_THROW(solve(at("19 20"), {}, {}, stop.get_token()), Stopped);
}

TEST(Theorems, HutchingsHoldsBySearch) {
  std::vector<Position> enders = semigroups_to_genus(13);
  std::erase_if(
      enders, [](const Position& position) { return position.is_ender() == false || position.genus() == 1; });
  for (Number m = 2; m <= 11; ++m) {
    for (Number n = std::max<Number>(m + 1, 4); n <= 13; ++n) {
      if (std::gcd(m, n) == 1) enders.emplace_back(Numbers{m, n});
    }
  }
  ASSERT_GT(enders.size(), 200U);
  for (const Verdict& verdict : solve(enders, {.theorems = false}))
    EXPECT_THAT(verdict.winning_moves, Not(IsEmpty()));
}

TEST(Theorems, TheQuietEndTheoremHolds) {
  for (const Position& base : semigroups_to_genus(6)) {
    for (Number a = 2; a <= 20; ++a) {
      for (Number b = 2; b <= 7; ++b) {
        EXPECT_TRUE(std::gcd(a, b) > 1 ||
                    base.scaled(b).play(a).is_quiet_end() == base.play(a).is_quiet_end())
            << base << a << ' ' << b;
      }
    }
  }
}

TEST(Planner, ManySmallRowsShareAFewSweeps) {
  const std::vector<Position> positions = semigroups_to_genus(15);
  const std::vector<WorkGroup> groups = plan_rows(positions, all_rows(positions.size()), {});
  EXPECT_LE(groups.size(), 16U);
  Rows rows;
  for (const WorkGroup& group : groups) rows.insert(rows.end(), group.rows.begin(), group.rows.end());
  std::sort(rows.begin(), rows.end());
  Rows all(positions.size());
  std::iota(all.begin(), all.end(), 0);
  EXPECT_EQ(rows, all);
}

TEST(KnownValuesSlow, BloksFinitePositions) {
  const auto rows = known_values("published/blok-finite.tsv");
  SKIP_WITHOUT(rows);
  for (const auto& row : rows) {
    EXPECT_EQ(to_string(solve(at(row.at("position")), {.moves = Moves::any, .theorems = false}).outcome),
              row.at("outcome"));
  }
}

TEST(KnownValuesSlow, CoprimePairs) {
  const auto rows = known_values("computed/coprime-pairs.tsv");
  SKIP_WITHOUT(rows);
  for (const auto& row : rows)
    EXPECT_EQ(solve(at(row.at("position"))).winning_moves, numbers_in(row.at("winning_moves")));
}

}  // namespace
}  // namespace sylver
