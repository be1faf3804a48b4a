#include <ostream>

#include <fmt/format.h>

#include "cli/job_flags.hpp"
#include "engine/solver.hpp"
#include "job/plan.hpp"
#include "job/segments.hpp"
#include "report/export.hpp"
#include "text/quantities.hpp"

namespace sylver {
namespace {

void write_plan_lines(const char* heading, const std::vector<PlanLine>& lines, double total_cost,
                      std::ostream& out) {
  std::vector<std::vector<std::string>> cells{{heading, "rows", "work groups", "memory", "share of cost"}};
  for (const PlanLine& line : lines) {
    cells.push_back({line.name, (line.rows_are_estimated ? "about " : "") + format_count(line.rows),
                     format_count(line.groups), format_bytes(std::max(line.memory_bytes, 0x1p20)),
                     fmt::format("{:.1f}%", 100 * line.cost / std::max(total_cost, 1.0))});
  }
  write_aligned(cells, "  ", out);
  out << '\n';
}

void write_dry_run(const Job& job, const JobOptions& options, std::ostream& out) {
  const Workspace workspace(job, options);
  check_warning(job.slurm);
  workspace.check_output();
  for (const TableDefinition& table : job.tables) outline_of(table, {});
  const int shards = options.shard ? options.shard->count : job.slurm.shards;
  std::optional<Plan> plan = options.overwrite ? std::nullopt : read_plan(workspace);
  if (!plan || plan->shards != shards) plan = make_plan(job, shards, {});
  const PlanOverview overview = overview_of(job, *plan);

  out << fmt::format("The plan for {}, into {}:\n\n", job.configuration.name, job.output.string());
  write_plan_lines("table", overview.tables, overview.cost, out);
  if (shards > 1) write_plan_lines("shard", overview.shards, overview.cost, out);
  for (const PlanLine& table : overview.tables) {
    if (shards == 1 || table.largest_cost <= 1.5 * overview.cost / shards) continue;
    out << fmt::format(
        "{} cannot be usefully cut into {} shards: one search, which its rows share, is {:.0f}% of the job.\n"
        "Give the job more threads instead.\n",
        table.name, shards, 100 * table.largest_cost / overview.cost);
  }
  out << "Memory and cost are estimates, usually within a factor of three. Nothing was written.\n";
}

ExitStatus run_configuration(const Arguments& arguments, const Console& console) {
  const JobOptions options = job_options_of(arguments);
  const std::string& configuration = arguments.operands.front();
  if (!arguments.has("dry-run")) {
    return run_and_summarise(arguments, console, options,
                             [&](const JobOptions& watched) { return run_job(configuration, watched); });
  }
  const Job job = read_job(configuration, options);
  with_resources(job.limits.resources, [&](MemoryAccount&) { write_dry_run(job, options, console.out); });
  return ExitStatus::finished;
}

}  // namespace

Command run_command() {
  return {
      "run",
      "CONFIG",
      "Classify the tables of a configuration file into HDF5; run again, it resumes",
      with_job_flags({{"dry-run", "", "check the configuration and show the plan, and write nothing"},
                      {"shard", "I/N", "do only part I of N, counting from 0; then use merge"},
                      {"stop-after", "TIME", "save and exit with status 75 after this time, such as 8h"},
                      {"save-every", "TIME", "the time between checkpoints (1m, or more if they are slow)"},
                      {"reuse", "OLD.h5", "take over the finished rows of any earlier result"},
                      {"overwrite", "", "replace another job's files, or compute a finished result afresh"}}),
      {"sylver run configs/tour.toml", "sylver run configs/overnight.toml --dry-run",
       "sylver run configs/overnight.toml --shard 3/8 --stop-after 8h"},
      run_configuration};
}

}  // namespace sylver
