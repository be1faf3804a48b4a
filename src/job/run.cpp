#include "job/shards.hpp"

namespace sylver {

JobSummary run_job(const std::filesystem::path& configuration, const JobOptions& options) {
  const Job job = read_job(configuration, options);
  if (options.shard) check_shard(*options.shard);
  Workspace workspace(job, options);
  workspace.check_output();
  EarlierWork earlier;
  if (options.reuse) {
    const TableFileReader reused(*options.reuse, kResultFormat);
    reused.check();
    earlier.reused.emplace(reused, kResultFormat);
  }
  std::vector<Outline> outlines;
  for (const TableDefinition& table : job.tables) outlines.push_back(outline_of(table, options.stop));

  workspace.lock(options.shard ? name_of(*options.shard) : "whole");
  const Plan plan = establish_plan(workspace, options.shard ? options.shard->count : 0);
  earlier.output = workspace.find_output();
  if (options.shard) return run_shard(workspace, plan, *options.shard, std::move(earlier));

  for (const std::string& name : options.overwrite ? std::vector<std::string>() : workspace.names("shard-")) {
    if (const std::unique_ptr<TableFileReader> shard = workspace.open_or_set_aside(name, kShardFormat))
      earlier.shards.emplace_back(*shard, kShardFormat);
  }
  std::vector<StoredFile> holders;
  for (std::size_t index = 0; index < job.tables.size(); ++index) {
    const StoredFile* holder = earlier.holder_of(job.tables[index]);
    holders.push_back(
        holder != nullptr ? *holder : build_table(workspace, job.tables[index], outlines[index], earlier));
  }
  JobSummary summary = assemble_output(workspace, holders);
  workspace.dissolve();
  return summary;
}

}  // namespace sylver
