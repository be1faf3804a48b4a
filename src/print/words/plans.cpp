#include "print/words/plans.hpp"

#include <cmath>
#include <ostream>

#include <fmt/format.h>

#include "base/text/quantities.hpp"
#include "base/text/strings.hpp"
#include "job/definition/segments.hpp"
#include "job/shards.hpp"
#include "job/table_progress.hpp"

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

std::string state_in_words(const ShardStatus& status) {
  using State = ShardStatus::State;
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

}  // namespace

void write_dry_run(const DryRun& plan, std::ostream& out) {
  out << fmt::format("The plan for {}, into {}:\n\n", plan.configuration, plan.output.string());
  write_plan_lines("table", plan.sizing.tables, out);
  if (plan.sizing.shards.size() > 1) write_plan_lines("shard", plan.sizing.shards, out);
  for (const std::string& warning : plan.warnings) out << "Warning: " << warning << '\n';
  for (const std::string& line : plan.candidates) out << line << '\n';
  out << (plan.warnings.empty() ? "" : "\n") << "Suggested for a cluster:\n"
      << plan.slurm_section
      << "\nTime and memory are estimates, usually within a factor of two, for a search from no facts. "
         "Nothing was written.\n";
}

void write_status(JobProcess& process, std::ostream& out) {
  const Workspace& workspace = process.workspace;
  const Job& job = workspace.job();
  const std::optional<Plan> plan = read_plan(workspace);
  int finished = 0;
  if (plan && plan->shards > 0) {
    const Sizing sizing = size_of(job, *plan);
    std::vector<std::vector<std::string>> lines{{"shard", "rows saved", "state"}};
    for (int index = 0; index < plan->shards; ++index) {
      const ShardStatus status = status_of(process, {index, plan->shards});
      const PlanLine& planned = sizing.shards[index];
      finished += status.state == ShardStatus::State::finished ? 1 : 0;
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

}  // namespace sylver
