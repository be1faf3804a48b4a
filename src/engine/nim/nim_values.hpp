#pragma once

#include "engine/finite_solver.hpp"

namespace sylver {

/// Adds nim values to the verdicts of finite rows, with a time limit of its own. A row that is left without
/// one gets the limit that prevented it.
void add_nim_values(const Workload& work, Rows rows);

}  // namespace sylver
