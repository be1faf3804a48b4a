#include <ostream>

#include <fmt/format.h>

#include "cli/job_flags.hpp"
#include "job/definition/segments.hpp"
#include "job/shards.hpp"
#include "job/sizing.hpp"
#include "report/export.hpp"
#include "text/digest.hpp"
#include "text/quantities.hpp"
#include "text/strings.hpp"
#include "wording/verdicts.hpp"

namespace sylver {
namespace {

using State = ShardStatus::State;

std::string state_in_words(const ShardStatus& status) {
  switch (status.state) {
    case State::not_started:
      return "not started";
    case State::started:
      return "stopped";
    case State::running:
      return "running";
    case State::outdated:
      return "finished under other settings, or with a source since withdrawn; a new run brings it up to "
             "date";
    case State::finished:
      return status.limited_rows == 0
                 ? "finished"
                 : fmt::format("finished, {} cut short", format_count(status.limited_rows, "row"));
    default:
      return status.fault;
  }
}

// A hard row may take the whole night, and then its refuted moves are all the progress that there is.
void write_refutations(const Job& job, const FactBase& facts, std::ostream& out) {
  constexpr int kMostLines = 10;
  int lines = 0;
  for (const TableDefinition& table : job.tables) {
    if (is_made_whole(table) || table.source.census || facts.size() == 0) continue;
    for (const Position& position : first_segment(table).positions) {
      const SourcedFact* known = facts.find(position);
      if (known == nullptr || known->fact.outcome != Outcome::unknown) continue;
      const std::string words = describe_refutations(position, known->fact);
      if (!words.empty() && ++lines <= kMostLines) out << fmt::format("  {}: {}\n", table.name, words);
    }
  }
}

void write_status(const Workspace& workspace, std::ostream& out) {
  const Job& job = workspace.job();
  JobProcess process(workspace, kMergeRole);
  const std::optional<Plan> plan = read_plan(workspace);
  int finished = 0;
  if (plan && plan->shards > 0) {
    const Sizing sizing = size_of(job, *plan);
    std::vector<std::vector<std::string>> lines{{"shard", "rows saved", "state"}};
    for (int index = 0; index < plan->shards; ++index) {
      const ShardStatus status = status_of(process, {index, plan->shards});
      const PlanLine& planned = sizing.shards[index];
      finished += status.state == State::finished ? 1 : 0;
      const std::string total = planned.rows_are_estimated ? "" : " of " + format_count(planned.rows);
      lines.push_back({planned.name, format_count(status.saved_rows) + total, state_in_words(status)});
    }
    write_aligned(lines, "", out);
    out << fmt::format("{} of {} shards are finished.\n", finished, plan->shards);
  } else if (plan) {
    out << fmt::format("The job is {}, with {} saved.\n",
                       is_at_work(workspace.folder(), "whole") ? "running" : "stopped",
                       format_count(saved_rows(workspace, std::nullopt), "row"));
  }
  const std::string output = job.output.string();
  if (plan) write_refutations(job, process.knowledge.facts(), out);
  if (process.has_all_tables()) {
    out << output << " is finished.\n";
  } else if (plan && plan->shards > 0 && finished == plan->shards) {
    out << "They are ready for sylver merge, which writes " << output << ".\n";
  } else if (exists(job.output)) {
    out << output << " has rows that are pending, or that a new run would retry.\n";
  } else {
    out << (plan ? output + " is not written yet.\n" : "The job has not started.\n");
  }
}

// Pairs of a key and a value, each ended by a zero byte, so that no text needs quoting.
void write_submission(const Workspace& workspace, bool stores_plan, std::ostream& out) {
  const Job& job = workspace.job();
  const auto field = [&](std::string_view key, const auto& value) { out << key << '\0' << value << '\0'; };
  check_warning(job.slurm);
  workspace.check_output();
  for (const TableDefinition& table : job.tables) outline_of(table, {});
  if (stores_plan) start_afresh_if_asked(workspace, "whole");
  const JobProcess process(workspace, kMergeRole);
  const bool is_done = process.has_all_tables();
  if (!is_done) {
    const Plan plan =
        stores_plan ? establish_plan(workspace, job.slurm.shards) : make_plan(job, job.slurm.shards, {});
    for (const std::string& warning : warnings_about(job, plan)) workspace.notice("warning: " + warning);
  }
  const std::filesystem::path output = std::filesystem::absolute(job.output).lexically_normal();
  field("output", output.string());
  field("name", "sylver-" + digest_of(job.identity + output.string()).substr(0, 8));
  field("shards", job.slurm.shards);
  field("throttle", job.slurm.throttle);
  field("max_requeues", job.slurm.max_requeues);
  for (const std::string& option : job.slurm.common_options) field("common_option", option);
  for (const std::string& option : job.slurm.shard_options) field("shard_option", option);
  for (int index = 0; index < job.slurm.shards && !is_done; ++index) {
    const ShardStatus status = status_of(process, {index, job.slurm.shards});
    if (status.state == State::unreadable) throw FileError(status.fault);
    if (status.state != State::finished) field("missing", index);
  }
  field("done", is_done ? "yes" : "no");
}

ExitStatus show_status(const Arguments& arguments, const Console& console) {
  JobOptions options = job_options_of(arguments);
  options.notice = [&](std::string_view message) { console.error << "sylver: " << message << '\n'; };
  Job job = read_job(arguments.operands.front(), options, Purpose::look);
  if (arguments.has("slurm-time")) job.slurm.time = arguments.parsed("slurm-time", parse_slurm_time).value();
  if (const std::optional<std::string> option = arguments.value("slurm-memory"))
    job.slurm.memory_bytes = memory_in_sbatch_option(*option);
  const Workspace workspace(job, options);
  if (const std::optional<std::string> mode = arguments.value("submission")) {
    write_submission(workspace, *mode == "store", console.out);
  } else {
    write_status(workspace, console.out);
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
               {"overwrite", "", "for scripts/submit.sh: the job is to be computed afresh"},
               {"slurm-time", "TIME", "for scripts/submit.sh: the time limit that its own options give"},
               {"slurm-memory", "OPTION", "for scripts/submit.sh: its own option for memory"}}),
          {"sylver status configs/overnight.toml"},
          show_status};
}

}  // namespace sylver
