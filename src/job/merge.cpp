#include <algorithm>
#include <deque>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/text/strings.hpp"
#include "job/shards.hpp"
#include "job/store/stamps.hpp"
#include "job/table_builder.hpp"
#include "search/consult.hpp"
#include "table/atomic_file.hpp"

namespace sylver {
namespace {

// Notes the shards that are fit to be merged, and returns what is wrong with the rest.
std::vector<std::string> find_shards(JobProcess& process, int count) {
  const Workspace& workspace = process.workspace;
  using State = ShardStatus::State;
  std::vector<std::string> faults;
  std::vector<std::string> strays = workspace.names("shard-");
  std::vector<int> missing;
  for (int index = 0; index < count; ++index) {
    const Shard shard{index, count};
    const ShardStatus status = status_of(process, shard);
    std::erase(strays, name_of(shard));
    if (status.state == State::outdated)
      workspace.notice(name_of(shard) +
                       " was run under other settings than these, or rests on a withdrawn source");
    if (status.state == State::unreadable) throw FileError(status.fault);
    if (status.file) {
      process.earlier.add(*status.file);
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

std::filesystem::path plan_file_of(const std::filesystem::path& output) {
  return output.string() + ".work/plan.h5";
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
  std::vector<StoredFile> holders;
  for (const TableDefinition& table : process.workspace.job().tables) {
    const auto require_method = [&](const Attributes& stored) {
      const SearchOptions used = no_higher_than(stored, table.settings).search;
      const SearchOptions& asked = table.settings.search;
      if (is_cross_check(asked) && (used.engine != asked.engine || used.theorems != asked.theorems))
        throw FileError("the shards of the table " + table.name +
                        " used another method; run them with this one");
    };
    process.earlier.for_each_part(table, require_method);
    // Of a table in segments, the shards may have later rows than the result.
    std::optional<StoredFile> holder;
    process.earlier.for_each_finished(table, [&](const StoredFile& file, const TableInfo& stored) {
      if (has_same_form(stored.attributes, table) &&
          (is_made_whole(table) || file.path != process.workspace.job().output))
        holder = file;
    });
    if (holder) require_method(finished_attributes(table, *holder));
    // A gathered file is never committed, so it is removed in any case.
    holders.push_back(
        holder ? *holder
               : gather_table(process, table, scratch.emplace_back(folder / "gathered.h5").temporary()));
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
  JobProcess process(workspace, kMergeRole);
  if (count == 0 && process.has_all_tables())
    return process.write_output(
        std::vector(job.tables.size(), process.earlier.holder_of(job.tables.front()).value()));
  if (runs_whole && !partial)
    throw FileError(
        "the job runs whole, and is not finished; run it again, or take its rows so far with --partial");
  if (count == 0 && !runs_whole)
    throw FileError(
        fmt::format("there are no shards in {}; run them with --shard I/N", workspace.folder().string()));

  const std::vector<std::string> faults = find_shards(process, count);
  if (!faults.empty() && !partial) {
    throw FileError(fmt::format(
        "the shards cannot be merged:\n  {}\nRun those again, or merge what there is with --partial",
        fmt::join(faults, "\n  ")));
  }
  for (const std::string& fault : faults) workspace.notice(fault);
  if (!faults.empty() || runs_whole) process.earlier.add_checkpoints();

  std::deque<AtomicFile> scratch;
  const std::vector<StoredFile> holders = gather_tables(process, scratch, workspace.scratch_folder());
  for (std::size_t index = 0; index < holders.size() && !partial; ++index) {
    if (finished_attributes(job.tables[index], holders[index]).integer("limited_by_pending") == 0) continue;
    throw FileError(
        fmt::format("the shards lack rows of the table {}, since its plan or its expect has changed, a "
                    "source was withdrawn, "
                    "or this release corrects them; run them again",
                    job.tables[index].name));
  }
  JobSummary summary = process.write_output(holders);
  if (!partial) end_fresh_start(workspace, "whole");
  if (!partial && is_complete(summary)) workspace.remove_states();
  return summary;
}

bool is_under_way(const std::filesystem::path& output) { return exists(plan_file_of(output)); }

void write_rows_so_far(const std::filesystem::path& output, const std::filesystem::path& file) {
  const Attributes noted = TableFileReader(plan_file_of(output), kPlanFormat).attributes();
  JobOptions options{.output = output};
  if (noted.contains("configuration")) options.text = noted.text("configuration");
  for (const std::string& line : split(noted.text("flags"), '\n')) {
    const std::size_t sign = line.find('=');
    if (line.starts_with("facts=")) {
      if (std::error_code gone; std::filesystem::is_directory(line.substr(sign + 1), gone))
        options.facts.push_back(line.substr(sign + 1));
    } else if (sign != std::string::npos) {
      options.settings[line.substr(0, sign)] = line.substr(sign + 1);
    }
  }
  const std::string configuration =
      noted.text(noted.contains("configuration_path") ? "configuration_path" : "configuration_name");
  const std::optional<Job> job = options.text || std::filesystem::exists(configuration)
                                     ? std::optional(read_job(configuration, options, Purpose::look))
                                     : std::nullopt;
  if (!job || job->identity != noted.text("job")) {
    throw InputError(
        fmt::format("{} is not written yet, and its configuration {} is gone or has changed; sylver merge "
                    "CONFIG --partial "
                    "writes the rows so far",
                    output.string(), configuration));
  }

  const Workspace workspace(*job, options);
  JobProcess process(workspace, kMergeRole);
  find_shards(process, shard_count(workspace));
  process.earlier.add_checkpoints();
  std::deque<AtomicFile> scratch;
  const std::vector<StoredFile> holders = gather_tables(process, scratch, file.parent_path());
  TableFileWriter writer(file, kResultFormat);
  for (std::size_t index = 0; index < holders.size(); ++index)
    copy_finished_table(job->tables[index], holders[index].open(), writer);
  writer.commit();
}

}  // namespace sylver
