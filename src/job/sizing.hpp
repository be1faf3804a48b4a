// What a plan will take, and where that is more than the job is given.
#pragma once

#include "facts/fact_base.hpp"
#include "job/plan.hpp"

namespace sylver {

/// The sum over a table's work groups, or a shard's.
struct PlanLine {
  std::string name;
  std::int64_t rows = 0;
  bool rows_are_estimated = false;
  std::int64_t groups = 0;
  /// Of the groups that have an estimate: their core-seconds, and the memory of the largest.
  Cost cost{};
  /// The rows of the others, and what the limits let those use.
  std::int64_t unestimated_rows = 0;
  Cost allowed{};
  /// With the job's threads, if each group without an estimate takes its whole time limit and none takes
  /// more. Infinite if there is no such limit.
  double seconds_at_most = 0;
};

struct Sizing {
  std::vector<PlanLine> tables;
  std::vector<PlanLine> shards;
};

Sizing size_of(const Job& job, const Plan& plan);

/// Sentences on the rows that cannot be estimated, and on all that will not fit the limits or the [slurm]
/// section. Throws Stopped.
std::vector<std::string> warnings_about(const Job& job, const Plan& plan, const std::stop_token& stop = {});

/// The lines of a [slurm] section that the plan fits with room for the errors of its estimates. For the rows
/// that have none, `bytes_of_candidates` is what their best open moves need.
std::string suggested_slurm_section(const Job& job, const Plan& plan, double bytes_of_candidates);

}  // namespace sylver
