// What is known of a position with no search: from the theorems, the stored facts, and one move of reasoning.
#pragma once

#include "facts/fact_base.hpp"

namespace sylver {

/// Adds to `known` all that the theorems and `facts` say of the position, and of the positions one move away:
///
/// - A move that reaches a P-position wins, and an open move that reaches an N-position loses.
/// - If every move loses, the position is P. In a short position only finitely many can win.
/// - If there is a move for stealing, the position is N.
///
/// These are the only rules by which the search goes from moves to outcomes. Throws Contradiction.
void consult(const Position& position, const FactBase& facts, bool theorems, SourcedFact& known);

/// No later move wins: the Frobenius number of a finite position, or the bound of a short one.
std::optional<Number> bound_on_winning_moves(const Position& position, bool theorems);

/// Strategy stealing: one of `open_moves`, x, that reaches a short position, all of whose open moves
/// eliminate x. Either x wins, or one of those refutes it; and that one reaches the same P-position if played
/// instead.
std::optional<Number> move_for_stealing(const Position& position, std::span<const Number> open_moves,
                                        const FactBase& facts);

/// The outcome by a theorem or a stored fact alone, with its sources.
SourcedFact look_up(const Position& position, const FactBase& facts, bool theorems);

/// Records in `known` that an open move reaches a position with this outcome.
void close_move(const Position& position, Number move, Outcome reached, const FactBase& facts,
                SourcedFact& known);

/// Consults every position that has a fact. Throws Contradiction.
void check_consistency(const FactBase& facts);

/// Whether a search with these options may use stored facts. One that keeps to an engine, or does without
/// theorems, is a check.
inline bool trusts_facts(const SearchOptions& options) {
  return options.engine == Engine::automatic && options.theorems;
}

}  // namespace sylver
