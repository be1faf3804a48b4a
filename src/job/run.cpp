#include "job/shards.hpp"

namespace sylver {

JobSummary run_job(const std::filesystem::path& configuration, const JobOptions& options) {
  const Job job = read_job(configuration, options);
  if (options.shard) check_shard(*options.shard);
  Workspace workspace(job, options);
  workspace.check_output(false);
  EarlierWork earlier;
  if (options.reuse) {
    earlier.reused = std::make_unique<TableFileReader>(*options.reuse, kResultFormat);
    earlier.reused->check();
  }
  std::vector<Outline> outlines;
  for (const TableDefinition& table : job.tables) outlines.push_back(outline_of(table, options.stop));

  workspace.lock(options.shard ? name_of(*options.shard) : "whole");
  const Plan plan = establish_plan(workspace, options.shard ? options.shard->count : 0);
  earlier.output = workspace.open_output();
  if (options.shard) return run_shard(workspace, plan, *options.shard, std::move(earlier));

  for (const std::string& name : options.overwrite ? std::vector<std::string>() : workspace.names("shard-")) {
    if (std::unique_ptr<TableFileReader> shard = workspace.open_or_discard(name, kShardFormat))
      earlier.shards.push_back(std::move(shard));
  }
  std::vector<std::unique_ptr<TableFileReader>> built;
  std::vector<const TableFileReader*> holders;
  for (std::size_t index = 0; index < job.tables.size(); ++index) {
    const TableFileReader* holder = earlier.holder_of(job.tables[index]);
    holders.push_back(
        holder != nullptr
            ? holder
            : built.emplace_back(build_table(workspace, job.tables[index], outlines[index], earlier)).get());
  }
  JobSummary summary = assemble_output(workspace, holders);
  // Network file systems keep a folder for as long as any file in it is open.
  built.clear();
  earlier = {};
  workspace.dissolve();
  return summary;
}

}  // namespace sylver
