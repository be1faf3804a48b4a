#include "job/plan.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include <fmt/format.h>

#include "job/definition/segments.hpp"

namespace sylver {
namespace {

// The unit of a stored cost.
constexpr double kStoredSeconds = 1e-7;

double total_cost(const std::vector<PlannedGroup>& groups) {
  return std::accumulate(groups.begin(), groups.end(), 0.0, [](double sum, const PlannedGroup& some) {
    return sum + some.group.cost.core_seconds;
  });
}

Cost census_cost(const TableDefinition& table) {
  const Census& census = table.source.census.value();
  const RegionSize size = census_size(census);
  const bool has_rows = census.keep == Keep::all || !table.where.empty() || table.expect;
  const double per_position = has_rows                      ? rate::kSecondsPerRow
                              : census.keep == Keep::counts ? rate::kSecondsPerCount
                                                            : rate::kSecondsPerWalk;
  return {size.sweep.core_seconds + size.positions * per_position, size.sweep.memory_bytes};
}

std::vector<PlannedGroup> plan_whole(const Job& job, const std::stop_token& stop) {
  std::vector<PlannedGroup> groups;
  for (std::size_t index = 0; index < job.tables.size(); ++index) {
    const TableDefinition& table = job.tables[index];
    if (is_finite_census(table)) {
      groups.push_back({index, 0, {Method::sweep, {}, census_cost(table)}});
      continue;
    }
    if (table.source.direct) {
      groups.push_back({index,
                        0,
                        {Method::no_search,
                         {},
                         {rate::kSecondsPerRow * static_cast<double>(outline_of(table, stop).rows)}}});
      continue;
    }
    for_each_segment(table, stop, [&](const Segment& segment) {
      for (WorkGroup& group :
           plan_rows(segment.positions, all_rows(segment.positions.size()), table.settings.search, stop))
        groups.push_back({index, segment.index, std::move(group)});
    });
  }
  return groups;
}

std::vector<PlannedGroup> cut_finer(const Job& job, const std::vector<PlannedGroup>& groups,
                                    double largest_cost, const std::stop_token& stop) {
  std::vector<PlannedGroup> finer;
  const auto is_too_costly = [&](const PlannedGroup& some) {
    return some.group.cost.core_seconds > largest_cost && some.group.rows.size() > 1 &&
           some.group.is_estimated;
  };
  std::copy_if(groups.begin(), groups.end(), std::back_inserter(finer), std::not_fn(is_too_costly));
  for (std::size_t index = 0; index < job.tables.size(); ++index) {
    if (std::none_of(groups.begin(), groups.end(),
                     [&](const PlannedGroup& some) { return some.table == index && is_too_costly(some); }))
      continue;
    for_each_segment(job.tables[index], stop, [&](const Segment& segment) {
      for (const PlannedGroup& some : groups) {
        if (some.table != index || some.segment != segment.index || !is_too_costly(some)) continue;
        for (WorkGroup& part : cut_group(segment.positions, some.group, job.tables[index].settings.search,
                                         largest_cost, stop)) {
          finer.push_back({index, segment.index, std::move(part)});
        }
      }
    });
  }
  return finer;
}

// The costliest group first, each to the shard that has least so far.
void deal(std::vector<PlannedGroup>& groups, int shards) {
  std::stable_sort(groups.begin(), groups.end(), [](const auto& a, const auto& b) {
    return a.group.cost.core_seconds > b.group.cost.core_seconds;
  });
  std::vector<double> loads(shards);
  for (PlannedGroup& some : groups) {
    some.shard = static_cast<int>(std::min_element(loads.begin(), loads.end()) - loads.begin());
    loads[some.shard] += some.group.cost.core_seconds + kStoredSeconds;
  }
  std::reverse(groups.begin(), groups.end());
}

// A search whose length cannot be told goes to a team of shards, which share out its steps. The team is as
// large as the search would deserve if it took its whole time limit, and is made of the shards with the least
// other work.
void form_teams(const Job& job, Plan& plan) {
  constexpr std::chrono::milliseconds kLongestCounted = std::chrono::hours(8);
  const auto needs_team = [](const PlannedGroup& some) {
    return some.group.method == Method::infinite && !some.group.is_estimated;
  };
  const auto seconds_of = [&](const PlannedGroup& some) {
    const std::chrono::duration<double> limit =
        job.tables[some.table].settings.search.time_limit.value_or(kLongestCounted);
    return needs_team(some) ? limit.count() * plan.shards : some.group.cost.core_seconds;
  };
  std::vector<double> loads(plan.shards);
  double total = kStoredSeconds;
  for (const PlannedGroup& some : plan.groups) {
    loads[some.shard] += some.group.cost.core_seconds;
    total += seconds_of(some);
  }
  for (PlannedGroup some : std::vector(plan.groups)) {
    if (!needs_team(some)) continue;
    std::vector<int> others(plan.shards);
    std::iota(others.begin(), others.end(), 0);
    std::erase(others, some.shard);
    std::ranges::stable_sort(others, {}, [&](int shard) { return loads[shard]; });
    others.resize(
        std::clamp<long>(std::lround(plan.shards * seconds_of(some) / total) - 1, 0, std::ssize(others)));
    for (const int shard : others) {
      some.shard = shard;
      loads[shard] += some.group.cost.core_seconds;
      plan.groups.push_back(some);
    }
  }
}

Schema plan_schema() {
  return {
      {"table"}, {"segment"}, {"shard"}, {"method"}, {"cost"}, {"memory_bytes"}, {"rows", ColumnType::list}};
}

void write_plan(const Workspace& workspace, const Plan& plan) {
  const std::unique_ptr<TableFileWriter> file = workspace.create("plan", kPlanFormat);
  std::string flags;
  for (const auto& [key, value] : workspace.options().settings) flags += fmt::format("{}={}\n", key, value);
  for (const std::filesystem::path& facts : workspace.job().facts)
    flags += fmt::format("facts={}\n", absolute(facts).string());
  std::string estimated;
  for (const PlannedGroup& some : plan.groups) estimated += some.group.is_estimated ? '1' : '0';
  file->set_attributes(
      {{"shards", plan.shards},
       {"estimated", estimated},
       {"flags", flags},
       {"configuration_path", std::filesystem::absolute(workspace.job().configuration.name).string()}});
  if (const std::optional<std::string>& text = workspace.options().text)
    file->set_attributes({{"configuration", *text}});
  file->add_table("groups", plan_schema());
  Batch batch(plan_schema());
  for (const PlannedGroup& some : plan.groups) {
    batch.push(std::vector<std::int64_t>{static_cast<std::int64_t>(some.table),
                                         static_cast<std::int64_t>(some.segment), some.shard,
                                         static_cast<std::int64_t>(some.group.method),
                                         std::llround(some.group.cost.core_seconds / kStoredSeconds),
                                         std::llround(some.group.cost.memory_bytes)});
    batch.columns.back().push_list(std::vector<std::int64_t>(some.group.rows.begin(), some.group.rows.end()));
  }
  file->append(batch);
  file->commit();
}

Plan plan_in(const TableFileReader& file) {
  Plan plan{static_cast<int>(file.attributes().integer("shards"))};
  const std::string estimated = file.attributes().text("estimated");
  file.for_each_batch(file.table("groups"), [&](const Batch& batch) {
    for (std::size_t row = 0; row < batch.rows; ++row) {
      const auto cell = [&](std::size_t column) { return batch.columns[column].values[row]; };
      const std::span<const std::int64_t> rows = batch.columns.back().list(row);
      plan.groups.push_back({static_cast<std::size_t>(cell(0)),
                             static_cast<std::size_t>(cell(1)),
                             {static_cast<Method>(cell(3)),
                              {rows.begin(), rows.end()},
                              {static_cast<double>(cell(4)) * kStoredSeconds, static_cast<double>(cell(5))},
                              plan.groups.size() >= estimated.size() || estimated[plan.groups.size()] == '1'},
                             static_cast<int>(cell(2))});
    }
  });
  return plan;
}

// A job that ended with rows cut short has left facts, states and rows, but no plan. Facts and states serve
// any job.
void take_over_leftovers(const Workspace& workspace) {
  if (workspace.options().overwrite && workspace.options().reuse.empty()) {
    workspace.remove_states();
    workspace.remove_facts();
  }
  for (const std::string& name : workspace.names("rows-")) {
    try {
      if (workspace.open(name, kCheckpointFormat) && workspace.options().overwrite) workspace.remove(name);
    } catch (const DamagedFile&) {
      continue;  // It is named when it is needed.
    } catch (const ForeignFile&) {
      workspace.remove(name);
    }
  }
}

}  // namespace

Plan make_plan(const Job& job, int shards, const std::stop_token& stop) {
  Plan plan{shards, plan_whole(job, stop)};
  if (shards > 1) plan.groups = cut_finer(job, plan.groups, total_cost(plan.groups) / shards / 2, stop);
  deal(plan.groups, shards);
  form_teams(job, plan);
  return plan;
}

void start_afresh_if_asked(const Workspace& workspace, const std::string& role) {
  const auto has_started = [&](const std::string& some) {
    try {
      return workspace.open("afresh-" + some, kCheckpointFormat) != nullptr;
    } catch (const ForeignFile&) {
      return false;
    }
  };
  if (!workspace.options().overwrite || has_started("whole") || has_started(role)) return;
  if (role == "whole") {
    for (const char* prefix : {"shard-", "table-", "rows-", "plan", "afresh-"}) workspace.remove_all(prefix);
  } else {
    for (const std::string& name : workspace.names("")) {
      if (name == role || (name.starts_with("rows-") && name.ends_with("." + role))) workspace.remove(name);
    }
  }
  workspace.create("afresh-" + role, kCheckpointFormat)->commit();
}

void end_fresh_start(const Workspace& workspace, const std::string& role) {
  workspace.remove("afresh-" + role);
}

std::optional<Plan> read_plan(const Workspace& workspace) {
  try {
    const std::unique_ptr<TableFileReader> file = workspace.open("plan", kPlanFormat);
    return file ? std::optional(plan_in(*file)) : std::nullopt;
  } catch (const DamagedFile& damage) {
    workspace.notice(damage.what());
    return std::nullopt;
  }
}

Plan establish_plan(const Workspace& workspace, int shards) {
  if (!exists(workspace.file("plan"))) take_over_leftovers(workspace);
  std::optional<Plan> stored;
  try {
    if (const std::unique_ptr<TableFileReader> file = workspace.open("plan", kPlanFormat))
      stored = plan_in(*file);
    if (stored && shards > 0 && stored->shards > 0 && stored->shards != shards &&
        workspace.has_started_shards(stored->shards)) {
      throw ForeignFile(fmt::format(
          "{} cuts the job into {} shards, not {}; keep to that, or --overwrite the work done so far",
          workspace.file("plan").string(), stored->shards, shards));
    }
  } catch (const DamagedFile& damage) {
    workspace.set_damaged_aside(workspace.file("plan"), damage);
  } catch (const ForeignFile&) {
    if (!workspace.options().overwrite) throw;
    for (const char* prefix : {"shard-", "table-", "rows-", "plan"}) workspace.remove_all(prefix);
    take_over_leftovers(workspace);
    stored.reset();
  }
  if (stored && (shards == 0 || stored->shards == shards)) return *stored;
  Plan plan = shards == 0 ? Plan() : make_plan(workspace.job(), shards, workspace.options().stop);
  write_plan(workspace, plan);
  return plan;
}

}  // namespace sylver
