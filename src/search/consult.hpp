// What is known of a position with no search: from the theorems, the stored facts, and one move of reasoning.
#pragma once

#include "facts/fact_base.hpp"

namespace sylver {

/// `known`, with all that the theorems and `facts` say of the position, and of the positions one move away:
///
/// - A move that reaches a P-position wins, and an open move that reaches an N-position loses.
/// - If every move loses, the position is P. In a short position only finitely many can win.
/// - If there is a move for stealing, the position is N.
///
/// These are the only rules by which the search goes from moves to outcomes. The result names the sources of
/// all that it used. Throws Contradiction.
SourcedFact consult(const Position& position, const FactBase& facts, bool theorems, SourcedFact known = {});

/// No later move wins: the Frobenius number of a finite position, or the bound of a short one.
std::optional<Number> bound_on_winning_moves(const Position& position, bool theorems);

/// Whether a position with gcd 2 lacks only the refutations of some long even moves. Those hardly ever win,
/// so it is probably P. This steers the search, and proves nothing.
bool is_probably_p(const Position& position, const FactBase& facts);

/// Strategy stealing: a move x among `open_moves` which shows that the position S is N, without naming a
/// winner. S + x is short, and each of its moves is refuted but for some y for which S + y contains x. Either
/// x wins, or such a y answers it. Then S + x + y is P, and is the same as S + y, so y wins in S.
std::optional<Number> move_for_stealing(const Position& position, std::span<const Number> open_moves,
                                        const FactBase& facts);

/// The outcome by a theorem or a stored fact alone, with its sources. Throws Contradiction if they differ.
SourcedFact look_up(const Position& position, const FactBase& facts, bool theorems);

/// Records in `known` what follows if `move` reaches a position with the outcome of `reached`.
void close_move(const Position& position, Number move, const SourcedFact& reached, const FactBase& facts,
                SourcedFact& known);

/// Consults every position that has a fact. Throws Contradiction, and Stopped.
void check_consistency(const FactBase& facts, const std::stop_token& stop = {});

/// A claim that the facts disprove.
struct FallenClaim {
  Position position;
  /// Of the facts that disprove it.
  SourceSet sources;
  /// A sentence that names the claim's source, and the point on which it is wrong.
  std::string message;
};
std::vector<FallenClaim> fallen_claims(const FactBase& facts);

/// Whether a search with these options is a cross-check: one that keeps to one engine, or does without
/// theorems, in order to confirm what another method found. So it believes nothing that another method has
/// saved. It has nothing to do with sylver-check.
inline bool is_cross_check(const SearchOptions& options) {
  return options.engine != Engine::automatic || !options.theorems;
}

}  // namespace sylver
