#include "job/run.hpp"

#include <utility>

#include "job/shards.hpp"
#include "job/store/stamps.hpp"
#include "job/table_builder.hpp"
#include "table/atomic_file.hpp"

namespace sylver {
namespace {

JobSummary run_whole(JobProcess& process, Workspace& workspace, const std::vector<Outline>& outlines) {
  const Job& job = workspace.job();
  const FactBase& facts = process.knowledge.facts();
  for (const std::string& name : workspace.names("shard-")) {
    if (const std::unique_ptr<TableFileReader> shard = workspace.open_or_set_aside(name, kShardFormat))
      process.earlier.add({*shard, kShardFormat});
  }
  std::vector<StoredFile> holders;
  // For each table, the revision of the facts that all its rows have seen.
  std::vector<std::optional<std::uint64_t>> seen(job.tables.size());
  for (std::size_t index = 0; index < job.tables.size(); ++index) {
    const TableDefinition& table = job.tables[index];
    const std::optional<StoredFile> holder = process.earlier.holder_of(table);
    const bool is_new = !holder && !exists(workspace.file("table-" + table.name));
    holders.push_back(holder ? *holder : build_table(process, table, outlines[index]));
    if (is_new && outlines[index].rows <= std::int64_t{kSegmentRows}) seen[index] = facts.revision();
  }

  // A later table, a store that others add to, or a reused result may have settled rows that were cut short.
  const bool is_unchanged =
      job.facts.empty() && workspace.options().reuse.empty() &&
      std::ranges::all_of(holders, [&](const StoredFile& file) { return file.path == job.output; });
  bool any_unfinished = false;
  for (std::size_t index = 0; index < job.tables.size(); ++index) {
    const TableDefinition& table = job.tables[index];
    const auto is_table_unfinished = [&] {
      return is_unfinished(finished_attributes(table, holders[index]));
    };
    if (!is_unchanged && !is_made_whole(table) && seen[index] != facts.revision() && is_table_unfinished())
      holders[index] = build_table(process, table, outlines[index], true);
    any_unfinished |= !table.source.direct && is_table_unfinished();
  }

  if (any_unfinished || !job.facts.empty()) process.knowledge.save();
  process.knowledge.read_news();
  JobSummary summary = process.write_output(holders);
  workspace.close_down(any_unfinished ? Workspace::Leave::head_start : Workspace::Leave::nothing);
  return summary;
}

}  // namespace

JobSummary run_or_resume(const Job& job, const JobOptions& options) {
  Workspace workspace(job, options);
  std::vector<Outline> outlines;
  for (const TableDefinition& table : job.tables) outlines.push_back(outline_of(table, options.stop));

  const std::string role = options.shard ? name_of(*options.shard) : "whole";
  workspace.lock(role);
  for (bool has_made_room = false;;) {
    std::optional<JobProcess> process;
    const auto save_facts = [&] {
      if (process) process->knowledge.save();
    };
    try {
      start_afresh_if_asked(workspace, role);
      const Plan plan = establish_plan(workspace, options.shard ? options.shard->count : 0);
      process.emplace(workspace, role).note_stores();
      JobSummary summary = options.shard ? run_shard(*process, plan, *options.shard)
                                         : run_whole(*process, workspace, outlines);
      end_fresh_start(workspace, role);
      process->knowledge.name_fallen_claims();
      return summary;
    } catch (const Withdrawn& withdrawn) {
      save_facts();
      workspace.notice(withdrawn.what() + std::string("; the job goes on without it"));
    } catch (const NoRoom& full) {
      // What can be computed again makes way for facts and rows.
      if (std::exchange(has_made_room, true) || !full.is_on_disk_of(workspace.folder()) ||
          !WorkCheckpoints(workspace, role).remove_own())
        throw;
      save_facts();
    } catch (const Stopped&) {
      save_facts();
      throw;
    }
  }
}

}  // namespace sylver
