#include "facts/fact_base.hpp"
#include "facts/verdicts.hpp"
#include "search/consult.hpp"
#include "support/support.hpp"

namespace sylver {
namespace {

// A true fact about a position with these winning moves, which knows a random part of them.
Fact some_of(const Numbers& winners) {
  Fact fact{.decided_to = draw(1, 30)};
  for (Number move = 2; move <= 30; ++move) {
    const bool is_open = draw(0, 3) == 0;
    const bool wins = std::ranges::binary_search(winners, move);
    if (wins && !is_open) fact.winning_moves.push_back(move);
    if (is_open && move <= fact.decided_to) fact.open_moves.push_back(move);
  }
  if (!fact.winning_moves.empty())
    std::tie(fact.outcome, fact.reason) = std::pair(Outcome::N, Reason::search);
  return fact;
}

TEST(Facts, TogetherDecideExactlyWhatEitherDoes) {
  check_property(300, [] {
    const Numbers winners{draw(2, 15), draw(16, 30)};
    const Fact first = some_of(winners);
    const Fact second = some_of(winners);
    Fact both = first;
    both.absorb(second);
    bool holds = !first.contradiction_with(second) && both.says_all_of(first) && both.says_all_of(second);
    bool adds_a_move = false;
    for (Number move = 2; move <= 31; ++move) {
      holds &= both.decides(move) == (first.decides(move) || second.decides(move));
      adds_a_move |= second.decides(move) && !first.decides(move);
    }
    return holds && first.says_all_of(second) == (!adds_a_move && first.decided_to >= second.decided_to);
  });
}

TEST(Facts, ARowNeverSaysMoreThanItsFact) {
  check_property(500, [] {
    const Fact fact = some_of({draw(2, 15), draw(16, 30)});
    const auto wanted = static_cast<Moves>(draw(0, 3));
    const Fact read = fact_in(
        verdict_from(fact, at("32 34"), {.moves = wanted, .max_move = draw(1, 40)}, Limit::time), wanted);
    return !fact.contradiction_with(read) && !Fact(fact).absorb(read);
  });
}

TEST(Facts, ContradictOnOutcomesMovesAndValues) {
  const Fact won = Fact::with_some_moves({11}, Reason::sweep);
  EXPECT_THAT(won.contradiction_with(Fact::with_all_moves({}, Reason::sweep)).value(),
              HasSubstr("N by the first and P"));
  EXPECT_THAT(won.contradiction_with({.decided_to = 11}).value(),
              HasSubstr("11 wins by the first and loses"));
  EXPECT_FALSE(won.contradiction_with({.decided_to = 11, .open_moves = {11}}));
  EXPECT_TRUE(Fact{.nim_value = 2}.contradiction_with({.nim_value = 3}));
}

TEST(Facts, TheIndexFindsExactlyTheMovesToItsPositions) {
  std::vector<Position> positions = semigroups_to_genus(7);
  for (const Position& position : semigroups_to_genus(5))
    positions.insert(positions.end(), {position.scaled(2), position.scaled(43)});
  std::set<Position> filed;
  PIndex index;
  for (std::size_t row = 0; row < positions.size(); row += 3) {
    filed.insert(positions[row]);
    index.add(positions[row].generators());
  }
  for (const Position& position : positions) {
    Numbers moves;
    for (Number move = 2; move <= 500; ++move) {
      if (!position.contains(move) && filed.contains(position.play(move))) moves.push_back(move);
    }
    EXPECT_EQ(index.moves_from(position), moves) << position;
  }
}

TEST(Facts, WorkBackwardFromAPPosition) {
  FactBase facts;
  facts.add_own(at("4 6"), Fact::with_all_moves({}, Reason::short_position));
  const SourcedFact known = consult(at("4 10"), facts, true);
  EXPECT_EQ(known.fact.outcome, Outcome::N);
  EXPECT_EQ(known.fact.winning_moves, Numbers{6});
}

TEST(Facts, AMoveBetweenTwoPPositionsIsAContradiction) {
  FactBase facts;
  facts.add_own(at("4 6"), Fact::with_all_moves({}, Reason::short_position));
  EXPECT_NO_THROW(check_consistency(facts));
  facts.add_own(at("4 10"), Fact::with_all_moves({}, Reason::period));
  EXPECT_THROW(check_consistency(facts), Contradiction);
}

}  // namespace
}  // namespace sylver
