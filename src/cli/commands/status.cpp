#include "api/jobs.hpp"
#include "cli/command.hpp"

namespace sylver {
namespace {

ExitStatus show_status(const Arguments& arguments, const Console& console) {
  JobOptions options = arguments.job_options();
  options.notice = console.notice();
  if (const std::optional<std::string> mode = arguments.value("submission")) {
    write_submission(arguments.operands.front(), options,
                     {*mode == "store", arguments.value("slurm-time"), arguments.value("slurm-memory")},
                     console.out);
  } else {
    write_job_status(arguments.operands.front(), options, console.out);
  }
  return ExitStatus::finished;
}

}  // namespace

Command status_command() {
  return {"status",
          "CONFIG",
          "Show how far a job and its shards have come",
          with_job_flags(
              {{"submission", "show|store",
                "for scripts/submit.sh: list what is left to submit, and store the plan"},
               {"slurm-time", "TIME", "for scripts/submit.sh: the time limit that its own options give"},
               {"slurm-memory", "OPTION", "for scripts/submit.sh: its own option for memory"}}),
          {"sylver status configs/overnight.toml"},
          show_status};
}

}  // namespace sylver
