// The search of finite rows. Each function adds to what the workload knows of a group's rows, and throws
// LimitReached if it cannot answer them all.
#pragma once

#include "search/workload.hpp"

namespace sylver {

/// One sweep for all rows. It touches nothing but those rows, so several may run side by side. The callback
/// lets the caller keep the results before the sweep's checkpoint is removed.
void search_by_sweep(Workload& work, const WorkGroup& group, const Budget& budget,
                     const std::function<void()>& before_discarding_state = {});
/// One table of nim values for all rows. It may run side by side too.
void search_nim_values(Workload& work, const WorkGroup& group, const Budget& budget);
/// As cells of the sieve, from the lowest sieve row up.
void search_by_sieve(Workload& work, const WorkGroup& group, Engines& engines, const Budget& budget);
/// Each row has a solver and a time limit of its own: nothing is shared that could hide a fault.
void search_by_reference(Workload& work, const WorkGroup& group, const SearchContext& context);

/// Small moves reach small positions. Tries them, a claimed winner first and then from the least up, until
/// one wins or the next would bring their cost above `allowance_seconds`.
void try_small_moves(Workload& work, std::uint32_t row, double allowance_seconds, Engines& engines,
                     const Budget& budget);

}  // namespace sylver
