#include "facts/fact_store.hpp"
#include "job/run.hpp"
#include "job/store/workspace.hpp"
#include "library/verifying.hpp"

namespace sylver {

JobSummary run_job(const std::filesystem::path& configuration, const JobOptions& options) {
  const Job job = read_job(configuration, options);
  if (options.shard) check_shard(*options.shard);
  Workspace(job, options).check_output();
  if (!job.facts.empty()) open_for_writing(job.facts.back());
  check_reused(job, options);
  return run_checked_job(job, options);
}

}  // namespace sylver
