// Every theorem that the solver relies on, each with its hypotheses. --no-theorems turns them all off.
#pragma once

#include "facts/fact.hpp"

namespace sylver {

/// Hutchings: every ender but {2,3} is N. So is every other coprime pair, being a quiet end position.
/// The proof steals a strategy, and names no winning move.
bool is_n_by_hutchings(const Position& position);

/// Primes, by Hutchings: {p} is P for a prime p from 5 up, since every move makes a coprime pair.
bool is_p_as_a_prime(const Position& position);
/// So each such p wins any other position whose gcd it divides. For the empty position this names only 5.
std::vector<Number> winning_primes(const Position& position);

/// Short positions, by the Quiet End Theorem: let S be a quiet end position other than the naturals. In dS, a
/// move that is coprime to d and a member of S reaches a quiet end position, and loses by Hutchings' theorem.
/// Says whether a semigroup with these invariants is such an S.
bool makes_short_positions(Number frobenius, Number genus);
/// For a prime d that leaves finitely many moves, none above d F(S): the bound that this returns. In {d} it
/// is 3, since the one coprime pair that is P is {2,3}. For a composite d, infinitely many moves remain.
std::optional<Number> last_move_that_can_win(const Position& position);

/// Blok's pairing: {8,12} is P, by the mates (2,3), (4,6), (4j+1,4j+3) and (8j+2,8j+6) for j from 1 up. So is
/// {8,12,8n+2,8n+6} for n from 1 up, with the same n twice.
bool is_p_by_pairing(const Position& position);

/// Whether a verdict with this reason needed no search for its outcome.
inline bool is_theorem(Reason reason) {
  return reason == Reason::game_over || reason == Reason::hutchings || reason == Reason::prime ||
         reason == Reason::pairing;
}

/// What the rules and, if allowed, the theorems say with no search. The outcome may be unknown.
Fact fact_without_search(const Position& position, bool theorems);

/// Whether any method that we have could show the position to be P. None can for a long position with an odd
/// gcd, nor for one whose gcd is composite, the pairing aside.
bool can_be_proved_p(const Position& position, bool theorems);

}  // namespace sylver
