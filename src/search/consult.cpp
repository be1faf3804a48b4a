#include "search/consult.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "engine/theorems.hpp"

namespace sylver {
namespace {

void steal_strategy(const Position& position, const FactBase& facts, SourcedFact& known) {
  if (const std::optional<Number> move = move_for_stealing(position, known.fact.open_moves, facts)) {
    facts.combine(position.generators(), known,
                  {{Outcome::N, Reason::search}, facts.find(position.play(*move))->sources});
  }
}

void conclude(const Position& position, const FactBase& facts, bool theorems, SourcedFact& known) {
  Fact& fact = known.fact;
  const std::optional<Number> last = bound_on_winning_moves(position, theorems);
  if (last && fact.decided_to >= *last) fact.decided_to = kEveryMove;
  if (!fact.is_complete() || !fact.winning_moves.empty() || fact.outcome == Outcome::P || position.is_over())
    return;
  if (fact.outcome == Outcome::N) {
    throw Contradiction(fmt::format(
        "the facts contradict each other on {}: it is N, and yet every move loses.\n  They rest on: {}\n{}",
        position.to_string(), facts.sources().describe(known.sources), kWhatToDoAboutContradiction));
  }
  fact.outcome = Outcome::P;
  fact.reason = position.is_finite() ? Reason::sweep : last ? Reason::short_position : Reason::period;
}

}  // namespace

bool is_probably_p(const Position& position, const FactBase& facts) {
  const SourcedFact* known = facts.find(position);
  if (known == nullptr) return false;
  const Fact& fact = known->fact;
  const auto is_long_and_even = [&](Number move) {
    return move % 2 == 0 && !last_move_that_can_win(position.play(move));
  };
  return position.gcd() == 2 && fact.outcome == Outcome::unknown && fact.decided_to == kEveryMove &&
         std::ranges::all_of(fact.open_moves, is_long_and_even);
}

std::optional<Number> bound_on_winning_moves(const Position& position, bool theorems) {
  if (position.is_finite()) return position.frobenius();
  return theorems ? last_move_that_can_win(position) : std::nullopt;
}

std::optional<Number> move_for_stealing(const Position& position, std::span<const Number> open_moves,
                                        const FactBase& facts) {
  // A move in a finite position reaches no short one.
  if (position.is_finite()) return std::nullopt;
  for (const Number move : open_moves) {
    const Position reached = position.play(move);
    const SourcedFact* stored = facts.find(reached);
    if (stored == nullptr || stored->fact.outcome != Outcome::unknown ||
        stored->fact.decided_to != kEveryMove)
      continue;
    const auto eliminates_move = [&](Number reply) { return position.play(reply).contains(move); };
    if (std::ranges::all_of(stored->fact.open_moves, eliminates_move) && last_move_that_can_win(reached))
      return move;
  }
  return std::nullopt;
}

SourcedFact look_up(const Position& position, const FactBase& facts, bool theorems) {
  SourcedFact known{{fact_without_search(position, theorems).outcome}};
  if (const SourcedFact* stored = facts.find(position))
    facts.combine(position.generators(), known, {{stored->fact.outcome}, stored->sources});
  return known;
}

void close_move(const Position& position, Number move, const SourcedFact& reached, const FactBase& facts,
                SourcedFact& known) {
  if (reached.fact.outcome == Outcome::P) {
    facts.combine(position.generators(), known,
                  {Fact::with_some_moves({move}, Reason::search), reached.sources});
  } else if (reached.fact.outcome == Outcome::N && std::erase(known.fact.open_moves, move) > 0) {
    add_sources(known.sources, reached.sources);
  }
}

SourcedFact consult(const Position& position, const FactBase& facts, bool theorems, SourcedFact known) {
  facts.combine(position.generators(), known, {fact_without_search(position, theorems)});
  if (const SourcedFact* stored = facts.find(position)) facts.combine(position.generators(), known, *stored);
  for (const std::vector<Number>& moves : {facts.moves_to_p(position), known.fact.open_moves}) {
    for (const Number move : moves)
      close_move(position, move, look_up(position.play(move), facts, theorems), facts, known);
  }
  conclude(position, facts, theorems, known);
  if (theorems && known.fact.outcome == Outcome::unknown) steal_strategy(position, facts, known);
  return known;
}

void check_consistency(const FactBase& facts, const std::stop_token& stop) {
  facts.for_each([&](const Generators& generators, const SourcedFact& known) {
    if (stop.stop_requested()) throw Stopped();
    const Position position(generators);
    for (const Number move : known.fact.winning_moves) {
      const Position reached = position.play(move);
      SourcedFact implied{Fact::with_all_moves({}, Reason::search), known.sources};
      facts.combine(reached.generators(), implied, look_up(reached, facts, true));
    }
    consult(position, facts, true);
  });
}

std::vector<FallenClaim> fallen_claims(const FactBase& facts) {
  std::vector<FallenClaim> fallen;
  for (const auto& [generators, claim] : facts.claims()) {
    const Position position(generators);
    const SourcedFact known = consult(position, facts, true);
    if (const std::optional<std::string> point = claim.fact.contradiction_with(known.fact)) {
      fallen.push_back(
          {position, known.sources,
           fmt::format("a claim has fallen: {} and the facts disagree on {}: {}. The facts stand",
                       facts.sources().describe(claim.sources), position.to_string(), *point)});
    }
  }
  return fallen;
}

}  // namespace sylver
