// Checks what rows say by a method that had no part in them.
//
// A finite row that the sweep or a theorem decided goes to plain minimax, or to the sieve where it is too
// large for that. One from the sieve or minimax goes to the sweep. An infinite row is proved anew, and
// sylver-check checks the proof: of its outcome, of each winning move, that no other move wins, and of its
// period.
#pragma once

#include <span>

#include "base/budget/budget.hpp"
#include "proof/audit/stored_row.hpp"

namespace sylver {

/// Gives each decided row its fault, if the other method contradicts it, and the statements that could not be
/// checked within the limits of `options`, or before `budget` ends. Returns the number of rows whose outcome
/// the other method found.
std::int64_t solve_again(std::span<StoredRow> rows, SearchOptions options, const Budget& budget);

}  // namespace sylver
