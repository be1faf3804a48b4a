#include "search/consult.hpp"

#include "engine/theorems.hpp"

namespace sylver {
namespace {

void add_winning_move(const Position& position, Number move, const SourceSet& sources, const FactBase& facts,
                      SourcedFact& known) {
  if (std::ranges::binary_search(known.fact.winning_moves, move)) return;
  facts.combine(position.generators(), known, {Fact::with_some_moves({move}, Reason::search), sources});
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
