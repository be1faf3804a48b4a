#pragma once

#include "job/definition/job.hpp"

namespace sylver {

/// Runs a job, or one of its shards. What it reuses has been let in already.
JobSummary run_checked_job(const Job& job, const JobOptions& options);

}  // namespace sylver
