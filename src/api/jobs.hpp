// The door to jobs, beside the public run_job(). Each of these reads the configuration itself, and throws
// InputError, FileError and Stopped.
#pragma once

#include <iosfwd>

#include "print/words/plans.hpp"
#include "sylver/job.hpp"

namespace sylver {

/// Joins a job's shards into its result. Unless it is `partial`, all must be finished.
JobSummary merge_job(const std::filesystem::path& configuration, const JobOptions& options, bool partial);

/// Validates and sizes a job, and writes nothing.
DryRun dry_run(const std::filesystem::path& configuration, const JobOptions& options);

/// Says in words how far the job and its shards have come.
void write_job_status(const std::filesystem::path& configuration, const JobOptions& options,
                      std::ostream& out);

/// What scripts/submit.sh says of a submission.
struct Submission {
  /// Off for its dry run.
  bool stores_plan = false;
  /// From its own options for sbatch, which beat [slurm]: the value of --time, and the whole option for
  /// memory.
  std::optional<std::string> time{};
  std::optional<std::string> memory_option{};
};
/// Tells scripts/submit.sh what is left to submit: pairs of a key and a value, each ended by a zero byte, so
/// that no text needs quoting.
void write_submission(const std::filesystem::path& configuration, const JobOptions& options,
                      const Submission& submission, std::ostream& out);

}  // namespace sylver
