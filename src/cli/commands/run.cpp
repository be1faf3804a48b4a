#include <cmath>
#include <ostream>
#include <sstream>

#include <fmt/format.h>

#include "cli/job_flags.hpp"
#include "job/definition/segments.hpp"
#include "job/sizing.hpp"
#include "library/verifying.hpp"
#include "search/solver.hpp"
#include "text/quantities.hpp"
#include "text/strings.hpp"

namespace sylver {
namespace {

std::string hours_in_words(double hours) {
  if (hours < 1e-4) return "0.0001";
  return hours < 100 ? fmt::format("{:.2g}", hours) : format_count(std::llround(hours));
}

void write_plan_lines(const char* heading, const std::vector<PlanLine>& lines, std::ostream& out) {
  std::vector<std::vector<std::string>> cells{
      {heading, "rows", "work groups", "core-hours", "memory", "rows with no estimate"}};
  for (const PlanLine& line : lines) {
    const double hours = (line.cost.core_seconds + line.allowed.core_seconds) / 3600;
    const std::string bound = line.allowed.core_seconds > 0 ? "up to " : "";
    cells.push_back(
        {line.name, (line.rows_are_estimated ? "about " : "") + format_count(line.rows),
         format_count(line.groups), std::isinf(hours) ? "no limit" : bound + hours_in_words(hours),
         bound + format_bytes(std::max({line.cost.memory_bytes, line.allowed.memory_bytes, 0x1p20})),
         format_count(line.unestimated_rows)});
  }
  write_aligned(cells, "  ", out);
  out << '\n';
}

void write_dry_run(const Job& job, const JobOptions& options, MemoryAccount& memory, std::ostream& out) {
  const Workspace workspace(job, options);
  check_warning(job.slurm);
  workspace.check_output();
  check_reused(job, options);
  for (const TableDefinition& table : job.tables) outline_of(table, options.stop);
  const int shards = options.shard ? options.shard->count : job.slurm.shards;
  std::optional<Plan> plan = options.overwrite ? std::nullopt : read_plan(workspace);
  if (!plan || plan->shards != shards) plan = make_plan(job, shards, options.stop);
  const Sizing sizing = size_of(job, *plan);

  out << fmt::format("The plan for {}, into {}:\n\n", job.configuration.name, job.output.string());
  write_plan_lines("table", sizing.tables, out);
  if (shards > 1) write_plan_lines("shard", sizing.shards, out);
  const std::vector<std::string> warnings = warnings_about(job, *plan, options.stop);
  for (const std::string& warning : warnings) out << "Warning: " << warning << '\n';
  Knowledge knowledge({.stores = job.facts, .saves = false, .notice = options.notice, .stop = options.stop});
  for (const std::string& line : best_candidates(job, *plan, knowledge.facts(), {memory, options.stop}))
    out << line << '\n';
  out << (warnings.empty() ? "" : "\n") << "Suggested for a cluster:\n"
      << suggested_slurm_section(job, *plan)
      << "\nTime and memory are estimates, usually within a factor of two, for a search from no facts. "
         "Nothing was written.\n";
}

ExitStatus run_configuration(const Arguments& arguments, const Console& console) {
  JobOptions options = job_options_of(arguments);
  const std::string& configuration = arguments.operands.front();
  if (!arguments.has("dry-run")) {
    return run_and_summarise(arguments, console, options,
                             [&](const JobOptions& watched) { return run_job(configuration, watched); });
  }
  if (arguments.has("json")) throw InputError("give --dry-run or --json, not both");
  Monitor monitor(console, arguments.parsed("stop-after", parse_duration));
  monitor.progress()("planning", std::nullopt);
  options.stop = monitor.stop_token();
  options.notice = [&](std::string_view message) { monitor.say(message); };
  const Job job = read_job(configuration, options);
  std::ostringstream text;
  with_resources({job.limits.resources.threads},
                 [&](MemoryAccount& memory) { write_dry_run(job, options, memory, text); });
  monitor.finish();
  console.out << text.str();
  return ExitStatus::finished;
}

}  // namespace

Command run_command() {
  return {
      "run",
      "CONFIG",
      "Classify the tables of a configuration file into HDF5; run again, it resumes",
      with_job_flags({{"dry-run", "", "check the configuration and size the job, and write nothing"},
                      {"json", "", "print the summary as one JSON object"},
                      {"shard", "I/N", "do only part I of N, counting from 0; then use merge"},
                      {"stop-after", "TIME", "save and exit with status 75 after this time, such as 8h"},
                      {"save-every", "TIME", "the time between checkpoints (1m, or more if they are slow)"},
                      {"overwrite", "", "replace another job's files, or compute this one afresh"}}),
      {"sylver run configs/tour.toml", "sylver run configs/overnight.toml --dry-run",
       "sylver run configs/overnight.toml --shard 3/8 --stop-after 8h"},
      run_configuration};
}

}  // namespace sylver
