// The theorems that the solver applies without search. docs/theorems.md states each, with its hypotheses, its
// credit and an example. --no-theorems turns them all off.
#pragma once

#include "facts/fact.hpp"

namespace sylver {

/// Hutchings: every ender but {2,3} is N.
bool is_n_by_hutchings(const Position& position);

/// Primes: {p} is P for a prime p from 5 up.
bool is_p_as_a_prime(const Position& position);
/// So each such p wins any other position whose gcd it divides. For the empty position this names only 5.
std::vector<Number> winning_primes(const Position& position);

/// Short positions: whether a semigroup with these invariants is a quiet end other than the naturals.
bool makes_short_positions(Number frobenius, Number genus);
/// A bound on the winning moves of a short position with a prime gcd; absent where none is known.
std::optional<Number> last_move_that_can_win(const Position& position);

/// Blok's pairing: {8,12} is P, and so is {8,12,8n+2,8n+6} for n from 1 up.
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
