#include "cli/job_flags.hpp"
#include "job/shards.hpp"
#include "library/verifying.hpp"

namespace sylver {
namespace {

ExitStatus merge_job(const Arguments& arguments, const Console& console) {
  return run_and_summarise(arguments, console, job_options_of(arguments), [&](const JobOptions& options) {
    const Job job = read_job(arguments.operands.front(), options, Purpose::look);
    check_reused(job, options);
    return merge_shards(job, options, arguments.has("partial"));
  });
}

}  // namespace

Command merge_command() {
  return {"merge",
          "CONFIG",
          "Join a job's shards into its result file",
          with_job_flags({{"partial", "", "give what there is, with the other rows marked pending"},
                          {"overwrite", "", "replace another job's result"}}),
          {"sylver merge configs/overnight.toml"},
          merge_job};
}

}  // namespace sylver
