// What a result row says of a position beyond its outcome: all of its winning moves, and the period of its
// odd moves. These come from the command line, and are held against the checked assertions and replays of the
// proof.
#pragma once

#include "assertions.hpp"

namespace check {

// That `winners`, ascending, are all the winning moves of the statement's position up to `last_move`.
void check_winning_moves(const std::vector<Number>& winners, Number last_move, const EvenParts& parts,
                         Conclusion& conclusion);

// That `period` is the least period, in moves, of the cells of its even part, and holds from the odd move
// `start`.
void check_odd_period(Number period, Number start, const EvenParts& parts, const Position& position);

inline constexpr Number every_move = INT64_MAX;

}  // namespace check
