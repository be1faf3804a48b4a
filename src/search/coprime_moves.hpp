// A method for a gcd d from 3 up: one sweep decides every move up to a bound that is coprime to d.
//
// Let S have the multiplicity m. If x' is above x and congruent to it mod m, then S + x contains S + x'. So
// the region of the last such move in each class holds S + x for every earlier one, and T + x too for every T
// that contains S. For {12,21,27} and the bound 6000 these are the eight moves from 5989 to 5999 that 3 does
// not divide.
//
// With gcd 3, twice the bound costs about three times as much at first, and five times once the bound is in
// the thousands. No period is known, so this can find a winner, but never shows a position to be P.
#pragma once

#include "engine/cost/sweep_cost.hpp"
#include "engine/finite/sweep.hpp"
#include "facts/fact.hpp"

namespace sylver {

/// Whether it is of use for a position. Where the position is d times a quiet end position, a theorem refutes
/// all but a few of these moves.
bool has_coprime_sweep(const Position& position, const SearchOptions& options);

Region coprime_region(const Position& position, Number bound);

/// What the sweep of that region says of `containing`, which contains the position and has the same gcd.
Fact coprime_moves_of(const Position& containing, const Position& position, Number bound, const Sweep& sweep,
                      const Budget& budget);

/// The bounds of one position's sweeps. A larger region cannot go on from a smaller one, so each costs a few
/// times the last.
class CoprimeBounds {
 public:
  /// No bound is above `last_move`.
  CoprimeBounds(Position position, Number last_move);

  /// 0 before the first sweep.
  Number swept_to() const { return swept_to_; }
  bool is_at_end() const { return swept_to_ >= last_move_; }
  Number next() const { return next_; }
  double next_seconds() const { return next_seconds_; }
  /// After the sweep to next(), which took `seconds`, reckoned from the work done.
  void advance(double seconds);

 private:
  Position position_;
  Number last_move_;
  Number swept_to_ = 0;
  Number next_;
  double next_seconds_;
  /// Of the region of next(), while it is small enough to be estimated well.
  double next_positions_;
};

}  // namespace sylver
