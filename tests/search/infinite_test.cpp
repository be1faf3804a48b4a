#include "engine/theorems.hpp"
#include "search/search.hpp"
#include "support/support.hpp"

namespace sylver {
namespace {

using namespace std::chrono_literals;
using testing::Contains;

TEST(InfinitePositions, PPositionsHaveTheirReasons) {
  const std::map<std::string, Reason> reasons{{"4 6", Reason::short_position},
                                              {"6 9", Reason::short_position},
                                              {"8 14", Reason::short_position},
                                              {"8 10 22", Reason::period},
                                              {"5", Reason::prime},
                                              {"8 12", Reason::pairing},
                                              {"8 12 26 30", Reason::pairing},
                                              {"2147483647", Reason::prime}};
  for (const auto& [text, reason] : reasons) {
    const Verdict verdict = solve(at(text));
    EXPECT_TRUE(verdict.outcome == Outcome::P && verdict.moves_complete && verdict.limit == Limit::none)
        << text;
    EXPECT_EQ(verdict.reason, reason) << text;
  }
}

TEST(InfinitePositions, NPositionsHaveTheirWinners) {
  const std::map<std::string, Number> winners{
      {"{}", 5},       {"2", 3},           {"3", 2},           {"4", 6},           {"6", 4},
      {"8", 12},       {"9", 6},           {"12", 8},          {"10", 5},          {"4 10", 6},
      {"12 16 20", 8}, {"10 16 24 28", 5}, {"8 12 30 34", 26}, {"10 26 44", 2383}, {"8 30 34", 49337}};
  for (const auto& [text, move] : winners) {
    const Verdict verdict = solve(at(text));
    EXPECT_TRUE(verdict.outcome == Outcome::N && verdict.limit == Limit::none) << text;
    EXPECT_THAT(verdict.winning_moves, Contains(move)) << text;
  }
}

TEST(InfinitePositionsSlow, AnEasyRefutationComesBeforeAHardOne) {
  FactBase facts;
  const auto is_decided = [&](const char* text) {
    const SourcedFact* known = facts.find(at(text));
    return known != nullptr && known->fact.outcome != Outcome::unknown;
  };
  std::stop_source stop;
  facts.between_rounds = [&] {
    if (is_decided("16 26") || is_decided("4")) stop.request_stop();
  };
  MemoryAccount memory(UINT64_MAX);
  const SearchContext context{memory, stop.get_token()};
  const SearchOptions options{.time_limit = std::nullopt};
  const Position opening = at("16");
  EXPECT_THROW(Search(facts, options, context).solve({&opening, 1}), Stopped);
  EXPECT_TRUE(is_decided("4"));
}

TEST(InfinitePositions, ProgressNamesTheMoveAtHand) {
  std::mutex mutex;
  std::vector<std::string> reports;
  MemoryAccount memory(UINT64_MAX);
  const SearchContext context{memory, {}, [&](std::string_view activity, std::optional<double> share) {
                                const std::lock_guard lock(mutex);
                                reports.emplace_back(activity);
                                // The share of one step is not that of the search.
                                EXPECT_EQ(share, std::nullopt) << activity;
                              }};
  const SearchOptions options{.moves = Moves::any};
  const Position position = at("16 20");
  FactBase facts;
  EXPECT_EQ(Search(facts, options, context).solve({&position, 1}).front().outcome, Outcome::N);
  EXPECT_THAT(reports, Contains("{16,20}, move 34: sieving {16,20,34}"));
  EXPECT_THAT(reports, Contains(testing::ContainsRegex("^.16,20., moves? [0-9]+.*: sweeping$")));
}

TEST(InfinitePositions, PeriodsAreTheLeast) {
  EXPECT_EQ(solve(at("8 10 22")).period, 8);
  EXPECT_EQ(solve(at("4 6"), {.theorems = false}).period, 4);
  EXPECT_EQ(solve(at("4 10")).winning_moves, Numbers{6});
  EXPECT_TRUE(solve(at("4 10")).moves_complete);
}

TEST(InfinitePositions, NoWinnerSoFarIsNotAResult) {
  EXPECT_EQ(solve(at("8 30 34"), {.max_move = 1000}), (Verdict{.limit = Limit::moves, .searched_to = 1000}));
  EXPECT_EQ(solve(at("8 30 34"), {.max_move = 49336}).outcome, Outcome::unknown);
  EXPECT_EQ(solve(at("8 30 34"), {.max_move = 49337}).outcome, Outcome::N);
  const Verdict cut = solve(at("6 44 82"));
  EXPECT_TRUE(cut.outcome == Outcome::N && !cut.moves_complete && cut.limit == Limit::moves);
}

TEST(InfinitePositions, AnUnknownChildNeverMakesAParentP) {
  // {8,10} is short. Its move 22 wins, but the period that shows this starts late.
  const Verdict verdict = solve(at("8 10"), {.max_move = 100});
  EXPECT_EQ(verdict.outcome, Outcome::unknown);
  EXPECT_EQ(verdict.open_moves, Numbers{22});
  EXPECT_EQ(solve(at("8 10")).winning_moves, Numbers{22});
}

TEST(InfinitePositions, AskingForMoreNeverProvesLess) {
  // The sieve does not know the pairing that refutes their move 8.
  for (const char* text : {"12 20 28 74 82", "12 20 28 150 158"})
    EXPECT_EQ(solve(at(text)).outcome, Outcome::P);
  check_property(60, [] {
    const Position position({2 * draw(3, 5), 2 * draw(5, 14), 2 * draw(6, 24)});
    const Number max_move = draw(10, 200);
    const Outcome for_one = solve(position, {.moves = Moves::any, .max_move = max_move}).outcome;
    const auto with = [&](Moves moves) {
      return solve(position, {.moves = moves, .max_move = max_move}).outcome;
    };
    return for_one == Outcome::unknown || (with(Moves::all) == for_one && with(Moves::least) == for_one);
  });
}

TEST(InfinitePositions, AShortOneHasItsWholeListByDefaultWhereThatIsCheap) {
  const Verdict verdict = solve(at("6 15"));
  EXPECT_EQ(verdict.winning_moves, Numbers{9});
  EXPECT_TRUE(verdict.moves_complete);
  EXPECT_FALSE(solve(at("6 15"), {.moves = Moves::any}).moves_complete);
}

TEST(InfinitePositions, EachLimitIsNamed) {
  EXPECT_EQ(solve(at("16 20 34"), {.time_limit = 0ms}).limit, Limit::time);
  const Verdict cramped = solve(at("12 16 22"), {.max_move = 60}, {.memory_bytes = 100'000});
  EXPECT_TRUE(cramped.outcome == Outcome::unknown && cramped.limit == Limit::memory) << cramped;
  const Verdict unpaired = solve(at("8 12"), {.max_move = 30, .theorems = false});
  EXPECT_TRUE(unpaired.outcome == Outcome::unknown && unpaired.limit == Limit::moves) << unpaired;
}

TEST(InfinitePositions, SixteenNamesAnOpenReply) {
  const Verdict verdict = solve(at("16"), {.max_move = 40, .time_limit = 300ms});
  EXPECT_TRUE(verdict.outcome == Outcome::unknown && verdict.limit == Limit::time);
  EXPECT_THAT(verdict.open_moves, Not(IsEmpty()));
}

TEST(InfinitePositions, LeastAndAllMoves) {
  EXPECT_EQ(solve(at("10 16 24 28"), {.moves = Moves::least}).winning_moves, Numbers{5});
  EXPECT_EQ(solve(at("{}"), {.moves = Moves::least}), (Verdict{Outcome::N, {5}, false, Reason::prime}));
  EXPECT_EQ(solve(at("3"), {.moves = Moves::all}), (Verdict{Outcome::N, {2}, true, Reason::search}));
  const Verdict four = solve(at("4"), {.moves = Moves::all, .max_move = 50});
  EXPECT_TRUE(four.winning_moves == Numbers{6} && !four.moves_complete && four.limit == Limit::moves) << four;
}

TEST(InfinitePositions, TheoremsAgreeWithSearchAlone) {
  std::vector<Position> evens = semigroups_to_genus(7);
  for (Position& position : evens) position = position.scaled(2);
  for (Number n = 1; n <= 6; ++n) evens.push_back(Position({8, 12, 8 * n + 2, 8 * n + 6}));
  const std::vector<Verdict> with = solve(evens);
  const std::vector<Verdict> without = solve(evens, {.theorems = false});
  for (std::size_t index = 0; index < evens.size(); ++index) {
    EXPECT_TRUE(with[index].moves_complete && without[index].moves_complete) << evens[index];
    EXPECT_EQ(with[index].winning_moves, without[index].winning_moves) << evens[index];
  }
}

TEST(InfinitePositions, ThePairingNeedsTheSameNTwice) {
  for (const char* text : {"8 12 30 34", "8 12 18 30", "8 12 10", "8 12 18 22 33", "8 16 26 30"})
    EXPECT_FALSE(is_p_by_pairing(at(text))) << text;
  EXPECT_TRUE(is_p_by_pairing(at("8 10 12 14")));
}

TEST(InfinitePositions, AShortProofNeedsNoSieve) {
  EXPECT_EQ(solve(at("8 14"), {.engine = Engine::sweep}).outcome, Outcome::P);
  EXPECT_EQ(solve(at("8 10 22"), {.max_move = 41, .engine = Engine::reference}).outcome, Outcome::unknown);
}

TEST(InfinitePositions, ARowDoesNotDependOnItsCompany) {
  std::vector<Position> positions;
  for (Number m = 4; m <= 12; ++m) {
    for (Number n = m + 1; n <= 15; ++n) {
      if (Position({m, n}).gcd() > 1) positions.emplace_back(Numbers{m, n});
    }
  }
  const std::vector<Verdict> together = solve(positions, {.moves = Moves::least}, {.threads = 7});
  EXPECT_EQ(together, solve(positions, {.moves = Moves::least}, {.threads = 1}));
  for (std::size_t index = 0; index < positions.size(); ++index) {
    const Verdict alone = solve(positions[index], {.moves = Moves::least}, {.threads = 1});
    EXPECT_EQ(alone.outcome, together[index].outcome) << positions[index];
    EXPECT_EQ(alone.winning_moves, together[index].winning_moves) << positions[index];
  }
}

// Sicherman's "Some P-Positions With g>1", as quoted by Cilibrasi and HooveSec.
TEST(KnownValuesSlow, SichermansEvenPPositions) {
  const auto rows = known_values("published/sicherman-p-positions.tsv");
  SKIP_WITHOUT(rows);
  std::vector<Position> positions;
  for (const auto& row : rows) {
    const Position position = at(row.at("position"));
    if (position.gcd() == 2 && position.reduced().genus() <= 24) positions.push_back(position);
  }
  const std::vector<Verdict> verdicts = solve(positions, {.max_move = 4'000'000, .time_limit = std::nullopt});
  for (std::size_t index = 0; index < positions.size(); ++index)
    EXPECT_EQ(verdicts[index].outcome, Outcome::P) << positions[index];
}

// The list has {18,24,39} as P, but 10 wins it.
TEST(InfinitePositions, APublishedPPositionIsN) {
  EXPECT_EQ(solve(at("18 24 39")).winning_moves, Numbers{10});
  EXPECT_EQ(solve(at("10 18 24 39"), {.engine = Engine::reference}).outcome, Outcome::P);
}

TEST(KnownValuesSlow, LateWinners) {
  const auto rows = known_values("computed/late-winners.tsv");
  SKIP_WITHOUT(rows);
  for (const auto& row : rows) {
    const Numbers moves = solve(at(row.at("position")), {.max_move = 6'000'000}).winning_moves;
    const auto least_odd =
        std::find_if(moves.begin(), moves.end(), [](Number move) { return move % 2 == 1; });
    EXPECT_TRUE(least_odd != moves.end() && std::to_string(*least_odd) == row.at("least_odd_winner"))
        << row.at("position");
  }
}

TEST(KnownValuesSlow, PublishedOddWinners) {
  const auto rows = known_values("published/odd-winners.tsv");
  SKIP_WITHOUT(rows);
  for (const auto& row : rows) {
    const Position position = at(row.at("position"));
    if (position.reduced().genus() > 28) continue;
    EXPECT_THAT(solve(position).winning_moves, testing::IsSupersetOf(numbers_in(row.at("winning_moves"))))
        << position;
  }
}

TEST(KnownValuesSlow, TheEvenRepliesTo16AreAnswered) {
  for (const Number reply : {2, 4, 6, 8, 10, 12, 14, 18, 20, 22, 24}) {
    const Verdict verdict = solve(Position({16, reply}), {.moves = Moves::any});
    ASSERT_EQ(verdict.winning_moves.size(), 1U) << reply;
    EXPECT_EQ(solve(Position({16, reply, verdict.winning_moves.front()})).outcome, Outcome::P) << reply;
  }
}

TEST(KnownValuesSlow, TheHardPeriod) {
  const Verdict verdict = solve(at("20,22,24,26,28,36"), {.max_move = 4'000'000});
  EXPECT_EQ(verdict.outcome, Outcome::P);
  EXPECT_EQ(verdict.period, 230976);
}

}  // namespace
}  // namespace sylver
