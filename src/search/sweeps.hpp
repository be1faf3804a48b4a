// Sweeps, in the terms of the search.
#pragma once

#include "engine/cost/sweep_cost.hpp"
#include "engine/finite/sweep.hpp"
#include "facts/fact.hpp"

namespace sylver {

/// A sweep that has yet to run. `expected_seconds` serves only to report its progress, and `portable` keeps
/// it to the instructions of every processor. Throws LimitReached.
std::unique_ptr<Sweep> make_sweep(const Region& region, std::optional<double> expected_seconds,
                                  MemoryAccount& memory, bool portable = false);

/// What a sweep, finished or not, says of a position of its region. Throws LimitReached.
Fact fact_from(const Sweep& sweep, const Gaps& position, const Budget& budget);

/// The roots of each unfinished sweep that has a saved state.
std::vector<std::vector<Position>> saved_sweeps(const Checkpoints& checkpoints);

}  // namespace sylver
