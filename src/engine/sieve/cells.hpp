// Finite positions as cells of the sieve. even_part.hpp has the terms.
#pragma once

#include "engine/planes/root_shapes.hpp"

namespace sylver {

/// Whether no sieve holds the even part of a finite position. It is told without making that, which is slow.
inline bool is_too_wide_for_sieve(const Position& position) {
  return position.multiplicity() > 2 * kLargestEvenMultiplicity;
}

/// Of a finite position.
Number least_odd_member(const Position& position);

/// The numbers whose doubles are members of `position`, which has gcd 1 or 2.
Position even_part_of(const Position& position);

/// Whether a sieve can hold the shapes of this numerical semigroup.
inline bool fits_sieve(const Position& even_part) {
  return even_part.multiplicity() <= kLargestEvenMultiplicity &&
         even_part.frobenius().value_or(kLargestNumber) <= kLargestEvenFrobenius;
}

/// The moves of a finite position, ascending, without 1 and the odd ones that are more than `reach` below its
/// least odd member. With twice the Frobenius number of its even part for that, each of those eliminates
/// every odd member, and so wins here if it wins in the even position. Throws LimitReached.
std::vector<Number> near_moves(const Position& position, Number reach);

}  // namespace sylver
