#pragma once

#include "job/definition/job.hpp"

namespace sylver {

/// Runs a job, or one of its shards. The caller, run_job(), has made sure that the output can be written, and
/// has vetted the files that the job reuses.
JobSummary run_or_resume(const Job& job, const JobOptions& options);

}  // namespace sylver
