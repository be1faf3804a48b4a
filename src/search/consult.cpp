#include "search/consult.hpp"

#include "engine/theorems.hpp"

namespace sylver {
namespace {

void add_winning_move(const Position& position, Number move, const SourceSet& sources, const FactBase& facts,
                      SourcedFact& known) {
  if (std::ranges::binary_search(known.fact.winning_moves, move)) return;
  facts.combine(position.generators(), known, {Fact::with_some_moves({move}, Reason::search), sources});
}

void steal_strategy(const Position& position, const FactBase& facts, SourcedFact& known) {
  if (const std::optional<Number> move = move_for_stealing(position, known.fact.open_moves, facts)) {
    facts.combine(position.generators(), known,
                  {{Outcome::N, Reason::search}, facts.find(position.play(*move))->sources});
  }
}

void conclude(const Position& position, bool theorems, Fact& fact) {
  const std::optional<Number> last = bound_on_winning_moves(position, theorems);
  if (last && fact.decided_to >= *last && !position.is_over()) fact.decided_to = kEveryMove;
  if (fact.outcome != Outcome::unknown || !fact.is_complete()) return;
  fact.outcome = Outcome::P;
  fact.reason = position.is_finite() ? Reason::sweep : last ? Reason::short_position : Reason::period;
}

}  // namespace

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
  const Fact by_theorem = fact_without_search(position, theorems);
  const SourcedFact* stored = by_theorem.outcome == Outcome::unknown ? facts.find(position) : nullptr;
  return stored != nullptr ? SourcedFact{{stored->fact.outcome}, stored->sources}
                           : SourcedFact{{by_theorem.outcome}};
}

void close_move(const Position& position, Number move, Outcome reached, const FactBase& facts,
                SourcedFact& known) {
  if (reached == Outcome::P) add_winning_move(position, move, known.sources, facts, known);
  if (reached == Outcome::N) std::erase(known.fact.open_moves, move);
}

void consult(const Position& position, const FactBase& facts, bool theorems, SourcedFact& known) {
  facts.combine(position.generators(), known, {fact_without_search(position, theorems)});
  if (const SourcedFact* stored = facts.find(position)) facts.combine(position.generators(), known, *stored);
  for (const Number move : facts.moves_to_p(position))
    add_winning_move(position, move, facts.find(position.play(move))->sources, facts, known);
  for (const Number move : std::vector(known.fact.open_moves)) {
    const SourcedFact reached = look_up(position.play(move), facts, theorems);
    if (reached.fact.outcome == Outcome::unknown) continue;
    known.rely_on(reached.sources);
    close_move(position, move, reached.fact.outcome, facts, known);
  }
  conclude(position, theorems, known.fact);
  if (theorems && known.fact.outcome == Outcome::unknown) steal_strategy(position, facts, known);
}

void check_consistency(const FactBase& facts) {
  facts.for_each([&](const Generators& generators, SourcedFact known) {
    const Position position(generators);
    for (const Number move : known.fact.winning_moves) {
      const Position reached = position.play(move);
      SourcedFact implied{Fact::with_all_moves({}, Reason::search), known.sources};
      facts.combine(reached.generators(), implied, look_up(reached, facts, true));
    }
    consult(position, facts, true, known);
  });
}

}  // namespace sylver
