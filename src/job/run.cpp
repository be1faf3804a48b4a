#include "job/finished_tables.hpp"
#include "job/shards.hpp"
#include "job/store/stamps.hpp"
#include "job/table_builder.hpp"

namespace sylver {
namespace {

JobSummary run_whole(JobProcess& process, Workspace& workspace, const std::vector<Outline>& outlines) {
  const Job& job = workspace.job();
  const FactBase& facts = process.knowledge.facts();
  std::vector<StoredFile> holders;
  // For each table, the revision of the facts that all its rows have seen.
  std::vector<std::optional<std::uint64_t>> seen(job.tables.size());
  for (std::size_t index = 0; index < job.tables.size(); ++index) {
    const TableDefinition& table = job.tables[index];
    const StoredFile* holder = holder_of(table, process.earlier);
    const bool is_new = holder == nullptr && !exists(workspace.file("table-" + table.name));
    holders.push_back(holder != nullptr ? *holder : build_table(process, table, outlines[index]));
    if (is_new && outlines[index].rows <= std::int64_t{kSegmentRows}) seen[index] = facts.revision();
  }

  // A later table, or a store that others add to, may have settled rows that were cut short.
  const bool is_unchanged = !job.facts && std::ranges::all_of(holders, [&](const StoredFile& file) {
    return file.path == job.output;
  });
  bool any_unfinished = false;
  for (std::size_t index = 0; index < job.tables.size(); ++index) {
    const TableDefinition& table = job.tables[index];
    const auto is_table_unfinished = [&] {
      return is_unfinished(finished_attributes(table, holders[index]).value());
    };
    if (!is_unchanged && !is_made_whole(table) && seen[index] != facts.revision() && is_table_unfinished())
      holders[index] = build_table(process, table, outlines[index], true);
    any_unfinished |= !table.source.direct && is_table_unfinished();
  }

  if (any_unfinished || job.facts) process.knowledge.save();
  JobSummary summary = assemble_output(workspace, holders);
  workspace.close_down(any_unfinished ? Workspace::Leave::head_start : Workspace::Leave::nothing);
  return summary;
}

}  // namespace

JobSummary run_job(const std::filesystem::path& configuration, const JobOptions& options) {
  const Job job = read_job(configuration, options);
  if (options.shard) check_shard(*options.shard);
  Workspace workspace(job, options);
  workspace.check_output();
  if (job.facts) check_store(*job.facts);
  EarlierWork earlier;
  if (options.reuse) {
    const TableFileReader reused(*options.reuse, kResultFormat);
    reused.check();
    earlier.reused.emplace(StoredFile(reused, kResultFormat));
  }
  std::vector<Outline> outlines;
  for (const TableDefinition& table : job.tables) outlines.push_back(outline_of(table, options.stop));

  const std::string role = options.shard ? name_of(*options.shard) : "whole";
  workspace.lock(role);
  const Plan plan = establish_plan(workspace, options.shard ? options.shard->count : 0);
  earlier.output = std::optional<StoredRows>(workspace.find_output());
  for (const std::string& name :
       options.overwrite || options.shard ? std::vector<std::string>() : workspace.names("shard-")) {
    if (const std::unique_ptr<TableFileReader> shard = workspace.open_or_set_aside(name, kShardFormat))
      earlier.shards.emplace_back(*shard, kShardFormat);
  }
  JobProcess process(workspace, role, std::move(earlier));
  try {
    return options.shard ? run_shard(process, plan, *options.shard) : run_whole(process, workspace, outlines);
  } catch (const Stopped&) {
    process.knowledge.save();
    throw;
  }
}

}  // namespace sylver
