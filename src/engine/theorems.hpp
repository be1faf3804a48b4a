// Every theorem that the solver relies on, each with its hypotheses. --no-theorems turns them all off.
#pragma once

#include "sylver/solve.hpp"

namespace sylver {

/// Hutchings: every ender but {2,3} is N. So is every other coprime pair, being a quiet end position.
/// The proof steals a strategy, and names no winning move.
bool is_n_by_hutchings(const Position& position);

/// What the rules and, if allowed, the theorems say with no search. The outcome may be unknown.
Verdict verdict_without_search(const Position& position, bool theorems);

}  // namespace sylver
