#include "job/shards.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "job/saved_search.hpp"
#include "job/store/shard_team.hpp"
#include "job/store/stamps.hpp"
#include "job/table_builder.hpp"

namespace sylver {
namespace {

std::string rows_suffix(const Shard& shard) { return "." + name_of(shard); }

bool all_stand(const TableFileReader& file, const JobProcess& process) {
  const Job& job = process.workspace.job();
  return std::all_of(job.tables.begin(), job.tables.end(), [&](const TableDefinition& table) {
    return std::all_of(file.tables().begin(), file.tables().end(), [&](const TableInfo& stored) {
      const bool is_whole = &stored == find_finished_table(table, file);
      if (is_whole && !has_same_form(stored.attributes, table)) return false;
      return !(is_whole || stored.name.starts_with(table.name + ".")) ||
             (stands(stored.attributes, table) && process.earlier.is_sound(file.path(), stored));
    });
  });
}

// After a damaged plan, the new one may deal the rows in another way.
bool follows(const TableFileReader& file, const Job& job, const Plan& plan, const Shard& shard) {
  std::map<std::string, std::int64_t> rows;
  for (const PlannedGroup& some : plan.groups) {
    if (some.shard != shard.index) continue;
    const TableDefinition& table = job.tables[some.table];
    if (is_made_whole(table) && find_finished_table(table, file) == nullptr) return false;
    if (!is_made_whole(table)) rows[name_of_part(table, some.segment)] += std::ssize(some.group.rows);
  }
  return std::ranges::all_of(rows, [&](const auto& part) {
    return file.find(part.first) != nullptr && file.table(part.first).rows == part.second;
  });
}

// Adds the rows to `writer`, and returns the names of the checkpoints that hold them meanwhile.
std::vector<std::string> search_own_rows(JobProcess& process, const TableDefinition& table,
                                         const Shard& shard, const std::map<std::size_t, Rows>& own,
                                         TableFileWriter& writer) {
  const JobOptions& options = process.workspace.options();
  std::vector<std::string> names;
  ShardTeam team(process.workspace, shard, process.knowledge);
  TableProgress progress(options, table.name, std::ssize(own));
  process.with_context_of(table, progress.callback(), [&](const SearchContext& context) {
    Search search(process.knowledge.facts(), table.settings.search, context);
    for_each_segment(table, options.stop, [&](const Segment& segment) {
      if (!own.contains(segment.index)) return;
      progress.start_segment(1);
      // The plan says whose the rows are. How they are searched is chosen now, since it depends on the
      // options and facts.
      Rows planned = own.at(segment.index);
      std::ranges::sort(planned);
      std::erase_if(planned, [&](std::uint32_t row) { return row >= segment.positions.size(); });
      SavedSearch rows(process, table, segment, std::move(planned), search);
      names.push_back(rows.name());
      rows.run(progress, shard.count > 1 ? &team : nullptr);
      rows.save();
      rows.write_to(writer);
    });
  });
  return names;
}

JobSummary summary_of_shard(const Workspace& workspace, const TableFileReader& file) {
  JobSummary summary{file.path(), {}};
  for (const TableDefinition& table : workspace.job().tables) {
    TableSummary total{.name = table.name, .strict = table.settings.strict};
    for (const TableInfo& stored : file.tables()) {
      if (!stored.name.starts_with(table.name + ".") && &stored != find_finished_table(table, file)) continue;
      const TableSummary part = Tally::from_attributes(table.name, stored.attributes).summary;
      total.rows += part.rows;
      total.p_positions += part.p_positions;
      total.n_positions += part.n_positions;
      total.unknown += part.unknown;
      for (const auto& [limit, rows] : part.limited) total.limited[limit] += rows;
    }
    summary.tables.push_back(total);
  }
  return summary;
}

}  // namespace

JobSummary run_shard(JobProcess& process, const Plan& plan, const Shard& shard) {
  const Workspace& workspace = process.workspace;
  const Job& job = workspace.job();
  std::unique_ptr<TableFileReader> own_file = workspace.open_or_set_aside(name_of(shard), kShardFormat);
  if (own_file && own_file->attributes().text("shard") == name_of(shard)) {
    if (all_stand(*own_file, process) && follows(*own_file, job, plan, shard))
      return summary_of_shard(workspace, *own_file);
    process.earlier.add({*own_file, kShardFormat});
  }

  own_file.reset();

  const std::unique_ptr<TableFileWriter> writer = workspace.create(name_of(shard), kShardFormat);
  writer->set_attributes({{"shard", name_of(shard)}});
  std::vector<std::string> used;
  for (std::size_t index = 0; index < job.tables.size(); ++index) {
    const TableDefinition& table = job.tables[index];
    std::map<std::size_t, Rows> own;
    for (const PlannedGroup& some : plan.groups) {
      if (some.table == index && some.shard == shard.index)
        std::ranges::copy(some.group.rows, std::back_inserter(own[some.segment]));
    }
    if (own.empty()) continue;
    if (!is_made_whole(table)) {
      std::ranges::move(search_own_rows(process, table, shard, own, *writer), std::back_inserter(used));
    } else if (const std::optional<StoredFile> holder = process.earlier.holder_of(table)) {
      copy_finished_table(table, holder->open(), *writer);
    } else {
      copy_finished_table(
          table, build_table(process, table, outline_of(table, workspace.options().stop)).open(), *writer);
      used.push_back("table-" + table.name);
    }
  }
  process.knowledge.save();
  writer->commit();
  if (workspace.has_twin()) used.clear();
  for (const std::string& name : used) workspace.remove(name);
  JobSummary summary =
      summary_of_shard(workspace, TableFileReader(workspace.file(name_of(shard)), kShardFormat));
  if (is_complete(summary) && !workspace.has_twin()) process.checkpoints.remove_own();
  return summary;
}

bool is_complete(const JobSummary& summary) {
  return std::ranges::all_of(summary.tables, [](const TableSummary& table) { return table.limited.empty(); });
}

std::int64_t saved_rows(const Workspace& workspace, const std::optional<Shard>& shard) {
  std::map<std::string, std::int64_t> in_tables;
  std::int64_t rows = 0;
  for (const std::string& name : workspace.names("")) {
    const bool is_table = !shard && name.starts_with("table-") && name.find('.') == std::string::npos;
    const bool is_own_rows = name.starts_with("rows-") && (shard ? name.ends_with(rows_suffix(*shard))
                                                                 : name.find(".shard-") == std::string::npos);
    if (!is_table && !is_own_rows) continue;
    try {
      const TableFileReader file(workspace.file(name), kCheckpointFormat);
      const TableInfo& stored = file.tables().at(0);
      const TableSummary summary = Tally::from_attributes("", stored.attributes).summary;
      // A table's file repeats the rows of its first segments.
      std::int64_t& counted = in_tables[stored.name.substr(0, stored.name.find('.'))];
      const std::int64_t positions = summary.p_positions + summary.n_positions + summary.unknown -
                                     stored.attributes.integer("limited_by_pending");
      const std::int64_t added = is_table ? std::max<std::int64_t>(positions - counted, 0) : positions;
      counted += added;
      rows += added;
    } catch (const std::runtime_error&) {
      continue;  // It is being replaced, or the next run will name it.
    }
  }
  return rows;
}

ShardStatus status_of(const JobProcess& process, const Shard& shard) {
  const Workspace& workspace = process.workspace;
  using State = ShardStatus::State;
  const std::string name = name_of(shard);
  ShardStatus status;
  try {
    if (const std::unique_ptr<TableFileReader> file = workspace.open(name, kShardFormat)) {
      if (const std::string held = file->attributes().text("shard"); held != name) {
        return {State::duplicate, 0, 0, fmt::format("{} is a duplicate of {}", file->path().string(), held)};
      }
      status.state = all_stand(*file, process) ? State::finished : State::outdated;
      status.file.emplace(*file, kShardFormat);
      for (const TableSummary& table : summary_of_shard(workspace, *file).tables) {
        status.saved_rows += table.p_positions + table.n_positions + table.unknown;
        for (const auto& [limit, rows] : table.limited) status.limited_rows += rows;
      }
      return status;
    }
  } catch (const DamagedFile& damage) {
    return {State::damaged, 0, 0, damage.what()};
  } catch (const FileError& error) {
    return {State::unreadable, 0, 0, error.what()};
  } catch (const InputError& error) {
    return {State::foreign, 0, 0, error.what()};
  }
  if (exists(workspace.folder() / ("lock-" + name)))
    status.state = is_at_work(workspace.folder(), name) ? State::running : State::started;
  status.saved_rows = saved_rows(workspace, shard);
  return status;
}

}  // namespace sylver
