#include "api/jobs.hpp"

#include <condition_variable>
#include <ostream>
#include <thread>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "api/notices.hpp"
#include "api/verifying.hpp"
#include "base/text/digest.hpp"
#include "job/definition/segments.hpp"
#include "job/run.hpp"
#include "job/shards.hpp"
#include "print/words/open_moves.hpp"
#include "search/consult.hpp"
#include "search/explanation.hpp"
#include "search/resources.hpp"

namespace sylver {
namespace {

/// A copy of some options, whose stop token is also triggered once `stop_after` has passed.
class Timed {
 public:
  explicit Timed(const JobOptions& given)
      : options(given), pass_on_(given.stop, [this] { stop_.request_stop(); }) {
    options.stop = stop_.get_token();
    if (!given.stop_after) return;
    timer_ = std::jthread([this](const std::stop_token& is_over) {
      std::mutex mutex;
      std::unique_lock lock(mutex);
      std::condition_variable_any().wait_for(lock, is_over, *options.stop_after, [] { return false; });
      stop_.request_stop();
    });
  }

  JobOptions options;

 private:
  std::stop_source stop_;
  std::stop_callback<std::function<void()>> pass_on_;
  std::jthread timer_;
};

struct Candidates {
  std::vector<std::string> lines;
  /// The most that one of them needs.
  double memory_bytes = 0;
};

// For the first few rows whose search cannot be estimated: their best open moves after a brief search.
Candidates best_candidates(const Job& job, const Plan& plan, FactBase& facts, const SearchContext& context) {
  constexpr std::size_t kMostSearchedRows = 3;
  constexpr std::size_t kMostMoves = 3;
  constexpr std::chrono::milliseconds kBriefly{300};
  Candidates best;
  std::size_t rows = 0;
  // The shards of a team have the same rows.
  std::set<Position> seen;
  for (const PlannedGroup& some : plan.groups) {
    if (some.group.is_estimated || some.group.method != Method::infinite) continue;
    const TableDefinition& table = job.tables[some.table];
    SearchOptions options = table.settings.search;
    options.moves = Moves::any;
    options.time_limit = kBriefly;
    for_each_segment(table, context.stop, [&](const Segment& segment) {
      for (const std::uint32_t row : segment.index == some.segment ? some.group.rows : Rows()) {
        if (row >= segment.positions.size() || rows == kMostSearchedRows) return;
        const Position& position = segment.positions[row];
        if (!seen.insert(position).second || consult(position, facts, true).fact.outcome != Outcome::unknown)
          continue;
        ++rows;
        std::vector<std::string> moves;
        for (const OpenMove& open : explain_position(position, facts, options, context).open) {
          if (!open.can_win || moves.size() == kMostMoves) continue;
          moves.push_back(fmt::format("{} ({} of core time, {})", open.move, core_time_of(open.cost),
                                      memory_of(open.cost)));
          if (open.cost.core_seconds < kHopelessSeconds)
            best.memory_bytes = std::max(best.memory_bytes, open.cost.memory_bytes);
        }
        if (!moves.empty())
          best.lines.push_back(fmt::format("{}: the best candidates in {} are {}.", table.name,
                                           position.to_string(), fmt::join(moves, ", ")));
      }
    });
  }
  return best;
}

DryRun size_job(const Job& job, const JobOptions& options, const SearchContext& context) {
  const Workspace workspace(job, options);
  check_warning(job.slurm);
  workspace.check_output();
  check_reused(job, options);
  for (const TableDefinition& table : job.tables) outline_of(table, options.stop);
  const int shards = options.shard ? options.shard->count : job.slurm.shards;
  std::optional<Plan> plan = options.overwrite ? std::nullopt : read_plan(workspace);
  if (!plan || plan->shards != shards) plan = make_plan(job, shards, options.stop);
  Knowledge knowledge(
      {.stores = job.facts, .saves = false, .notice = or_silent(options.notice), .stop = options.stop});
  const Candidates best = best_candidates(job, *plan, knowledge.facts(), context);
  return {job.configuration.name,
          job.output,
          size_of(job, *plan),
          warnings_about(job, *plan, options.stop),
          best.lines,
          suggested_slurm_section(job, *plan, best.memory_bytes)};
}

}  // namespace

JobSummary run_job(const std::filesystem::path& configuration, const JobOptions& options) {
  const Timed timed(options);
  const Job job = read_job(configuration, timed.options);
  Workspace(job, timed.options).check_output();
  if (!job.facts.empty()) open_for_writing(job.facts.back());
  check_reused(job, timed.options);
  return run_or_resume(job, timed.options);
}

JobSummary merge_job(const std::filesystem::path& configuration, const JobOptions& options, bool partial) {
  const Timed timed(options);
  const Job job = read_job(configuration, timed.options, Purpose::look);
  check_reused(job, timed.options);
  return merge_shards(job, timed.options, partial);
}

DryRun dry_run(const std::filesystem::path& configuration, const JobOptions& options) {
  const Timed timed(options);
  const Job job = read_job(configuration, timed.options);
  DryRun found;
  with_resources({.resources = {job.limits.resources.threads}, .stop = timed.options.stop},
                 [&](const SearchContext& context) { found = size_job(job, timed.options, context); });
  return found;
}

void write_job_status(const std::filesystem::path& configuration, const JobOptions& options,
                      std::ostream& out) {
  const Job job = read_job(configuration, options, Purpose::look);
  const Workspace workspace(job, options);
  JobProcess process(workspace, kMergeRole);
  write_status(process, out);
}

void write_submission(const std::filesystem::path& configuration, const JobOptions& options,
                      const Submission& submission, std::ostream& out) {
  Job job = read_job(configuration, options, Purpose::look);
  if (submission.time) job.slurm.time = parse_slurm_time(*submission.time);
  if (submission.memory_option) job.slurm.memory_bytes = memory_in_sbatch_option(*submission.memory_option);
  const Workspace workspace(job, options);
  const auto field = [&](std::string_view key, const auto& value) { out << key << '\0' << value << '\0'; };
  check_warning(job.slurm);
  workspace.check_output();
  for (const TableDefinition& table : job.tables) outline_of(table, {});
  if (submission.stores_plan) start_afresh_if_asked(workspace, "whole");
  const JobProcess process(workspace, kMergeRole);
  const bool is_done = process.has_all_tables();
  if (!is_done) {
    const Plan plan = submission.stores_plan ? establish_plan(workspace, job.slurm.shards)
                                             : make_plan(job, job.slurm.shards, {});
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
    if (status.state == ShardStatus::State::unreadable) throw FileError(status.fault);
    if (status.state != ShardStatus::State::finished) field("missing", index);
  }
  field("done", is_done ? "yes" : "no");
}

}  // namespace sylver
