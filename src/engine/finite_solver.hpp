// Classifies finite positions. Each function improves the verdicts of `rows` in place.
#pragma once

#include <span>

#include "engine/budget.hpp"
#include "engine/planner.hpp"
#include "engine/sweep/sweep.hpp"

namespace sylver {

/// Positions, and what is known of each.
struct Workload {
  std::span<const Position> positions;
  std::span<Verdict> verdicts;
  const SearchOptions& options;
  const SearchContext& context;
  /// What earlier runs have spent on the group.
  std::chrono::milliseconds time_spent{0};
  /// Hears of rows that are finished before their group is.
  std::function<void(std::uint32_t row)> finished_early{};

  /// The time that the group has left. Time beyond the limit went to retries, which had limits of their own.
  Budget budget() const {
    const std::optional<std::chrono::milliseconds> limit = options.time_limit;
    return {context, limit && limit->count() > 0 ? *limit - time_spent % *limit : limit};
  }
  void finish_early(std::uint32_t row) const {
    if (finished_early && !(options.nim && positions[row].is_finite())) finished_early(row);
  }
};

/// One sweep for the group. If it meets a limit, the rows that are left are split into smaller groups with a
/// time limit each, so that a hard row costs no easy one.
void solve_by_sweep(const Workload& work, const WorkGroup& group);

/// Rows that no sweep can finish. A cheap move may still prove them N.
void solve_too_large(const Workload& work, const Rows& rows);

/// As cells of one sieve, from the lowest row up.
void solve_by_sieve(const Workload& work, const WorkGroup& group);

void solve_by_reference(const Workload& work, const Rows& rows);

/// What `sweep` says of a position of its region. `limit` is what ended the sweep, if anything did.
void read_verdict(Verdict& verdict, const Gaps& position, const Sweep& sweep, Limit limit, Moves wanted,
                  const Budget& budget);

}  // namespace sylver
