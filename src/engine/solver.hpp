// Chooses among the theorems and the engines.
#pragma once

#include <functional>

#include "engine/finite_solver.hpp"

namespace sylver {

/// Runs `work` with the threads and the memory account that `resources` allow.
void with_resources(const Resources& resources, const std::function<void(MemoryAccount&)>& work);

/// `resources` with the defaults filled in, and lowered to what `ulimit` allows.
Resources resolved(const Resources& resources);

/// The first of `groups`, which are small enough to run side by side.
std::span<const WorkGroup> small_groups(std::span<const WorkGroup> groups, const MemoryAccount& memory);

/// Sets the verdicts of the groups' rows. Small groups run side by side, and large ones use all threads in
/// turn. `finished` hears of each group, one call at a time.
void solve_groups(const Workload& work, std::span<const WorkGroup> groups,
                  const std::function<void(const WorkGroup&)>& finished = {});

/// Plans and solves, on the threads at hand.
std::vector<Verdict> solve_all(std::span<const Position> positions, const SearchOptions& options,
                               const SearchContext& context);

}  // namespace sylver
