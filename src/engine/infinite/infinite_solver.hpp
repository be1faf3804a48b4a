#pragma once

#include "engine/finite_solver.hpp"

namespace sylver {

/// Classifies infinite positions: theorems first, then the sieve for gcd 2, and otherwise moves in order of
/// cost. One P-position among them proves N. P needs every move refuted, and so a short position or a period.
///
/// All rows share one sieve and one time limit. They deepen their searches in turn, so the hard ones take
/// only the time that the easy ones leave. What a row finds depends on that row alone, limits aside.
void solve_infinite(const Workload& work, const Rows& rows);

}  // namespace sylver
