#include <algorithm>
#include <deque>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "job/finished_tables.hpp"
#include "job/shards.hpp"
#include "job/store/stamps.hpp"
#include "job/table_builder.hpp"
#include "table/atomic_file.hpp"
#include "text/strings.hpp"

namespace sylver {
namespace {

// Notes the shards that are fit to be merged, and returns what is wrong with the rest.
std::vector<std::string> find_shards(const Workspace& workspace, int count, EarlierWork& earlier) {
  using State = ShardStatus::State;
  std::vector<std::string> faults;
  std::vector<std::string> strays = workspace.names("shard-");
  std::vector<int> missing;
  for (int index = 0; index < count; ++index) {
    const Shard shard{index, count};
    const ShardStatus status = status_of(workspace, shard);
    std::erase(strays, name_of(shard));
    if (status.state == State::outdated)
      workspace.notice(name_of(shard) + " was run under other settings than these");
    if (status.state == State::unreadable) throw FileError(status.fault);
    if (status.file) {
      earlier.shards.push_back(*status.file);
    } else if (status.fault.empty()) {
      missing.push_back(index);
    } else {
      faults.push_back(fmt::format("shard {}: {}", index, status.fault));
    }
  }
  if (!missing.empty()) {
    faults.push_back(fmt::format("missing or unfinished: shard{} {} of {}", missing.size() == 1 ? "" : "s",
                                 fmt::join(missing, ", "), count));
  }
  for (const std::string& name : strays) {
    faults.push_back(fmt::format("{} is a duplicate, or foreign to this cut into {} shards",
                                 workspace.file(name).string(), count));
  }
  return faults;
}

void add_checkpoints(const Workspace& workspace, EarlierWork& earlier) {
  for (const std::string& name : workspace.names("")) {
    if (!name.starts_with("rows-") && !name.starts_with("table-")) continue;
    try {
      if (const std::unique_ptr<TableFileReader> file = workspace.open(name, kCheckpointFormat))
        earlier.shards.emplace_back(*file, kCheckpointFormat);
    } catch (const std::runtime_error& error) {
      workspace.notice(error.what());
    }
  }
}

int shard_count(const Workspace& workspace) {
  if (const std::optional<Plan> plan = read_plan(workspace)) return plan->shards;
  // The shards say it too.
  const std::vector<std::string> names = workspace.names("shard-");
  return names.empty() ? 0 : std::atoi(names.front().substr(names.front().rfind('-') + 1).c_str());
}

// The tables from earlier work and facts alone. Those that no file holds finished are gathered into
// `scratch`.
std::vector<StoredFile> gather_tables(JobProcess& process, std::deque<AtomicFile>& scratch,
                                      const std::filesystem::path& folder) {
  const EarlierWork& earlier = process.earlier;
  std::vector<StoredFile> holders;
  for (const TableDefinition& table : process.workspace.job().tables) {
    const auto holds = [&](const StoredFile& file) {
      const std::optional<Attributes> stored = finished_attributes(table, file);
      return stored && has_same_form(*stored, table);
    };
    if (const auto shard = std::ranges::find_if(earlier.shards, holds); shard != earlier.shards.end()) {
      holders.push_back(*shard);
    } else if (is_made_whole(table) && earlier.output && holds(earlier.output->file())) {
      holders.push_back(earlier.output->file());
    } else {
      // Never committed, so it is removed in any case.
      holders.push_back(
          gather_table(process, table, scratch.emplace_back(folder / "gathered.h5").temporary()));
    }
  }
  return holders;
}

}  // namespace

JobSummary merge_shards(const Job& job, const JobOptions& options, bool partial) {
  Workspace workspace(job, options);
  workspace.check_output();
  const int count = shard_count(workspace);
  const bool runs_whole = count == 0 && exists(workspace.file("plan"));
  if (count > 0 || (runs_whole && partial)) workspace.lock("merge");
  EarlierWork earlier{std::optional<StoredRows>(workspace.find_output())};
  if (count == 0 && holds_all_of(job, earlier))
    return assemble_output(workspace, std::vector(job.tables.size(), earlier.output.value().file()));
  if (runs_whole && !partial)
    throw FileError(
        "the job runs whole, and is not finished; run it again, or take its rows so far with --partial");
  if (count == 0 && !runs_whole)
    throw FileError(
        fmt::format("there are no shards in {}; run them with --shard I/N", workspace.folder().string()));

  const std::vector<std::string> faults = find_shards(workspace, count, earlier);
  if (!faults.empty() && !partial) {
    throw FileError(fmt::format(
        "the shards cannot be merged:\n  {}\nRun those again, or merge what there is with --partial",
        fmt::join(faults, "\n  ")));
  }
  for (const std::string& fault : faults) workspace.notice(fault);
  if (!faults.empty() || runs_whole) add_checkpoints(workspace, earlier);

  JobProcess process(workspace, "merge", std::move(earlier));
  std::deque<AtomicFile> scratch;
  const std::vector<StoredFile> holders = gather_tables(process, scratch, workspace.scratch_folder());
  for (std::size_t index = 0; index < holders.size() && !partial; ++index) {
    if (finished_attributes(job.tables[index], holders[index]).value().integer("limited_by_pending") == 0)
      continue;
    throw FileError(fmt::format(
        "the shards lack rows of the table {}, since its plan or its expect has changed, or this release "
        "corrects them; run them again, with --overwrite if they count as finished",
        job.tables[index].name));
  }
  JobSummary summary = assemble_output(workspace, holders);
  if (!partial && is_complete(summary)) workspace.remove_states();
  return summary;
}

bool write_rows_so_far(const std::filesystem::path& output, const std::filesystem::path& file) {
  const std::filesystem::path plan = output.string() + ".work/plan.h5";
  if (!exists(plan)) return false;
  const Attributes noted = TableFileReader(plan, kPlanFormat).attributes();
  JobOptions options{.output = output};
  for (const std::string& line : split(noted.text("flags"), '\n')) {
    if (const std::size_t sign = line.find('='); sign != std::string::npos)
      options.settings[line.substr(0, sign)] = line.substr(sign + 1);
  }
  if (const auto facts = options.settings.extract("facts")) options.facts = facts.mapped();
  const std::string configuration =
      noted.text(noted.contains("configuration_path") ? "configuration_path" : "configuration_name");
  const std::optional<Job> job =
      std::filesystem::exists(configuration) ? std::optional(read_job(configuration, options)) : std::nullopt;
  if (!job || job->identity != noted.text("job")) {
    throw InputError(
        fmt::format("{} is not written yet, and its configuration {} is gone or has changed; sylver merge "
                    "CONFIG --partial "
                    "writes the rows so far",
                    output.string(), configuration));
  }

  const Workspace workspace(*job, options);
  EarlierWork earlier;
  find_shards(workspace, shard_count(workspace), earlier);
  add_checkpoints(workspace, earlier);
  JobProcess process(workspace, "merge", std::move(earlier));
  std::deque<AtomicFile> scratch;
  const std::vector<StoredFile> holders = gather_tables(process, scratch, file.parent_path());
  TableFileWriter writer(file, kResultFormat);
  write_tables(*job, holders, writer);
  return true;
}

}  // namespace sylver
