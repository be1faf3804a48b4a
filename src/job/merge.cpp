#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "job/shards.hpp"
#include "job/tally.hpp"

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
  for (const std::string& name : workspace.names("rows-")) {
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

}  // namespace

JobSummary assemble_output(const Workspace& workspace, const std::vector<StoredFile>& holders) {
  const Job& job = workspace.job();
  const bool is_in_place =
      std::ranges::all_of(holders, [&](const StoredFile& file) { return file.path == job.output; });
  const std::unique_ptr<TableFileWriter> writer = is_in_place ? nullptr : workspace.create_output();
  JobSummary summary{job.output, {}};
  for (std::size_t index = 0; index < job.tables.size(); ++index) {
    const TableDefinition& table = job.tables[index];
    const TableFileReader holder = holders[index].open();
    if (writer) copy_finished_table(table, holder, *writer);
    summary.tables.push_back(
        Tally::from_attributes(table.name, find_finished_table(table, holder)->attributes).summary);
    summary.tables.back().strict = table.settings.strict;
  }
  if (is_in_place) workspace.notice(job.output.string() + " is up to date; --overwrite computes it afresh");
  if (writer) writer->commit();
  return summary;
}

JobSummary merge_shards(const Job& job, const JobOptions& options, bool partial) {
  Workspace workspace(job, options);
  workspace.check_output();
  const int count = shard_count(workspace);
  if (count > 0) workspace.lock("merge");
  EarlierWork earlier{workspace.find_output()};
  if (count == 0 && earlier.holds_all_of(job))
    return assemble_output(workspace, std::vector(job.tables.size(), earlier.output.value()));
  if (count == 0)
    throw FileError(
        fmt::format("there are no shards in {}; run them with --shard I/N", workspace.folder().string()));

  const std::vector<std::string> faults = find_shards(workspace, count, earlier);
  if (!faults.empty() && !partial) {
    throw FileError(fmt::format(
        "the shards cannot be merged:\n  {}\nRun those again, or merge what there is with --partial",
        fmt::join(faults, "\n  ")));
  }
  for (const std::string& fault : faults) workspace.notice(fault);
  if (!faults.empty()) add_checkpoints(workspace, earlier);

  std::vector<std::string> gathered;
  std::vector<StoredFile> holders;
  for (const TableDefinition& table : job.tables) {
    const auto holds = [&](const StoredFile& file) {
      const std::optional<Attributes> stored = finished_attributes(table, file);
      return stored && has_same_expectation(*stored, table);
    };
    const auto shard = std::find_if(earlier.shards.begin(), earlier.shards.end(), holds);
    if (shard != earlier.shards.end()) {
      holders.push_back(*shard);
    } else if (is_made_whole(table) && earlier.output && holds(*earlier.output)) {
      holders.push_back(*earlier.output);
    } else {
      gathered.push_back(holders.emplace_back(gather_table(workspace, table, earlier)).path.stem());
    }
    if (!partial && finished_attributes(table, holders.back()).value().integer("limited_by_pending") > 0) {
      throw FileError(
          fmt::format("the shards lack rows of the table {}, since its plan or its expect has changed, or "
                      "this release corrects them; run them again, "
                      "with --overwrite if they count as finished",
                      table.name));
    }
  }
  JobSummary summary = assemble_output(workspace, holders);
  for (const std::string& name : gathered) workspace.remove(name);
  return summary;
}

}  // namespace sylver
