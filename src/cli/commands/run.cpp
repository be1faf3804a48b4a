#include "api/jobs.hpp"
#include "cli/searching.hpp"

namespace sylver {
namespace {

ExitStatus run_configuration(const Arguments& arguments, const Console& console) {
  if (!arguments.has("dry-run"))
    return run_and_summarise(arguments, console, [&](const JobOptions& options) {
      return run_job(arguments.operands.front(), options);
    });
  if (arguments.has("json")) throw InputError("give --dry-run or --json, not both");
  const JobOptions options = arguments.job_options();
  DryRun plan;
  {
    Monitor monitor(console);
    monitor.progress()("planning", std::nullopt);
    plan = dry_run(arguments.operands.front(), monitor.watching(options));
  }
  write_dry_run(plan, console.out);
  return ExitStatus::finished;
}

}  // namespace

Command run_command() {
  return {"run",
          "CONFIG",
          "Classify the tables of a configuration file into HDF5; run again, it resumes",
          with_job_flags({{"dry-run", "", "check the configuration and size the job, and write nothing"},
                          {"json", "", "print the summary as one JSON object"}},
                         {"shard", "stop_after", "save_every"}),
          {"sylver run configs/tour.toml", "sylver run configs/overnight.toml --dry-run",
           "sylver run configs/overnight.toml --shard 3/8 --stop-after 8h"},
          run_configuration};
}

}  // namespace sylver
