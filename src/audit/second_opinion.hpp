// Solves rows again, by a method that had no part in them.
//
//   finite, by the sweep or a theorem     plain minimax, or the sieve where the position is too large for
//   that finite, by the sieve or minimax       the sweep infinite                              sylver-check,
//   on proofs of the outcome and of each winning move
#pragma once

#include <span>

#include "audit/stored_row.hpp"
#include "engine/budget.hpp"

namespace sylver {

/// Sets the fault of each decided row that the other method contradicts. Returns the number of rows that it
/// could solve within the limits of `options`.
std::int64_t solve_again(std::span<StoredRow> rows, SearchOptions options, const SearchContext& context);

}  // namespace sylver
