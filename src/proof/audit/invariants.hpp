// The invariants of a position, by other means than those of the class Position, so that a fault in one is
// not repeated in its check:
//
//                    Position                         here
//   Apery set        round robin                      shortest paths (Nijenhuis)
//   genus            the gaps of each class, added    Selmer's formula, in 128 bits
//   ender, quiet end the genus against Frobenius      the symmetry of the Apery set
#pragma once

#include <optional>
#include <span>

#include "sylver/position.hpp"

namespace sylver {

struct Invariants {
  Number frobenius;
  Number genus;
  bool is_ender;
  bool is_quiet_end;
};

/// Of the position divided by its gcd. `generators` ascend and are minimal. Absent where a result has null:
/// for the empty position, and for three or more generators whose least is then above 2^24.
std::optional<Invariants> reduced_invariants_of(std::span<const Number> generators);

}  // namespace sylver
