#include "api/jobs.hpp"
#include "cli/searching.hpp"

namespace sylver {
namespace {

ExitStatus merge_configuration(const Arguments& arguments, const Console& console) {
  return run_and_summarise(arguments, console, [&](const JobOptions& options) {
    return merge_job(arguments.operands.front(), options, arguments.has("partial"));
  });
}

}  // namespace

Command merge_command() {
  return {"merge",
          "CONFIG",
          "Join a job's shards into its result file",
          with_job_flags({{"partial", "", "give what there is, with the other rows marked pending"}}),
          {"sylver merge configs/overnight.toml"},
          merge_configuration};
}

}  // namespace sylver
