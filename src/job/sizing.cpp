#include "job/sizing.hpp"

#include <cmath>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/text/quantities.hpp"
#include "engine/cost/sieve_cost.hpp"
#include "job/definition/segments.hpp"
#include "search/resources.hpp"

namespace sylver {
namespace {

// Estimates are within this factor, so a suggestion allows for it.
constexpr double kMargin = 2;
constexpr double kShareForSearches = kPercentForSearches / 100.0;
// A sieve needs the even parts of one genus in memory, which is about this many times less than all. A sweep
// has been run in a smaller share.
constexpr double kMostSpilledFactor = 30;
// For the program itself, and rows on their way to a file.
constexpr double kBaseBytes = 0x1p28;

double seconds_in(std::chrono::duration<double> time) { return time.count(); }
std::string in_words(double seconds) { return format_duration(std::chrono::duration<double>(seconds)); }

int threads_for(const Job& job, const TableDefinition& table) {
  const bool is_submitted = job.slurm.cpus || job.slurm.shards > 1;
  return table.settings.resources.threads.value_or(is_submitted ? job.slurm.cpus.value_or(1)
                                                                : resolved({}).threads.value());
}

double time_limit_of(const TableDefinition& table) {
  return table.settings.search.time_limit ? seconds_in(*table.settings.search.time_limit) : HUGE_VAL;
}

// The shards of a team have the same group.
using SeenGroups = std::set<std::tuple<std::size_t, std::size_t, std::uint32_t>>;
bool is_first_of_team(const PlannedGroup& some, SeenGroups& seen) {
  return some.group.is_estimated || some.group.rows.empty() ||
         seen.emplace(some.table, some.segment, some.group.rows.front()).second;
}

/// Groups of one table with the same trouble.
struct Trouble {
  std::int64_t rows = 0;
  double most = 0;
  const PlannedGroup* worst = nullptr;

  void add(const PlannedGroup& some, double amount) {
    rows += std::ssize(some.group.rows);
    if (worst == nullptr || amount > most) worst = &some;
    most = std::max(most, amount);
  }

  // "3 rows, such as {16,44}"
  std::string subject(const TableDefinition& table, const std::stop_token& stop) const {
    if (worst->group.rows.empty()) return "the whole table";
    std::string example;
    // Later rows tend to be harder. Of those that are too large, the first shows where that begins.
    const std::uint32_t row =
        worst->group.method == Method::too_large ? worst->group.rows.front() : worst->group.rows.back();
    for_each_segment(table, stop, [&](const Segment& segment) {
      if (segment.index == worst->segment && row < segment.positions.size())
        example = segment.positions[row].to_string();
    });
    return rows == 1 ? example : fmt::format("{}, such as {},", format_count(rows, "row"), example);
  }
};

// The limit on memory of this table's searches, and where that is set.
std::pair<double, std::string> memory_for(const Job& job, const TableDefinition& table) {
  const std::optional<std::uint64_t> own = table.settings.resources.memory_bytes;
  const double of_shard = job.slurm.memory_bytes ? static_cast<double>(*job.slurm.memory_bytes) : HUGE_VAL;
  if (own && static_cast<double>(*own) <= of_shard)
    return {static_cast<double>(*own), "the limit memory = " + format_bytes(static_cast<double>(*own))};
  if (job.slurm.memory_bytes)
    return {kShareForSearches * of_shard, "[slurm] memory = " + format_bytes(of_shard)};
  const auto here = static_cast<double>(resolved({}).memory_bytes.value());
  return {here, fmt::format("the {} that this machine has for searches", format_bytes(here))};
}

double bytes_for_searches(const Job& job, const TableDefinition& table) {
  // A limit of "none" is too large to go from a double back to an integer.
  return static_cast<double>(
      reservable_bytes(static_cast<std::uint64_t>(std::min(memory_for(job, table).first, 0x1p63))));
}

// By the clock. Planes that do not fit the memory wait for the disk, which more threads do not hasten.
double seconds_for(const Job& job, const TableDefinition& table, const WorkGroup& group) {
  const bool waits = (group.method == Method::sieve || group.method == Method::infinite) &&
                     group.cost.memory_bytes > bytes_for_searches(job, table);
  return group.cost.core_seconds / threads_for(job, table) +
         (waits ? disk_traffic_of_planes(group.cost.core_seconds) / rate::kDiskBytesPerSecond : 0);
}

void warn_about_table(const Job& job, const Plan& plan, std::size_t index, const std::stop_token& stop,
                      std::vector<std::string>& warnings) {
  const TableDefinition& table = job.tables[index];
  const std::string memory_in_words = memory_for(job, table).second;
  const double memory = bytes_for_searches(job, table);
  const int threads = threads_for(job, table);
  Trouble too_large, unestimated, too_big, spilled, too_long;
  SeenGroups seen;
  double total = 0;
  double largest = 0;
  for (const PlannedGroup& some : plan.groups) {
    const Cost& cost = some.group.cost;
    total += some.group.is_estimated ? cost.core_seconds : 0;
    if (some.table != index || !is_first_of_team(some, seen)) continue;
    if (!some.group.is_estimated) {
      (some.group.method == Method::too_large ? too_large : unestimated).add(some, 0);
      continue;
    }
    largest = std::max(largest, cost.core_seconds);
    const bool can_spill = some.group.method != Method::nim && some.group.method != Method::reference &&
                           !(table.settings.search.nim && some.group.method == Method::sweep) &&
                           table.settings.resources.disk_bytes != 0;
    // A sweep's checkpoint has its bytes once more, and that of a sieve is what it has on the disk in any
    // case.
    const double disk = (some.group.method == Method::sweep ? 2 : 1) * cost.memory_bytes;
    if (cost.memory_bytes > memory && can_spill && cost.memory_bytes < kMostSpilledFactor * memory) {
      spilled.add(some, disk);
    } else if (cost.memory_bytes > memory) {
      too_big.add(some, cost.memory_bytes);
    }
    const double seconds = seconds_for(job, table, some.group);
    if (some.group.method != Method::no_search && seconds > time_limit_of(table)) too_long.add(some, seconds);
  }

  const auto warn = [&](const Trouble& trouble, const std::string& text) {
    if (trouble.worst != nullptr)
      warnings.push_back(fmt::format("{}: {} {}", table.name, trouble.subject(table, stop), text));
  };
  warn(too_large, "cannot be estimated, being too large for any search. Only small moves will be tried.");
  warn(unestimated,
       fmt::format("cannot be estimated: the search ends when it finds an answer, or {}.",
                   table.settings.search.time_limit ? "at the time limit of " + in_words(time_limit_of(table))
                                                    : "never"));
  warn(too_big, fmt::format("will not fit {}, and will be cut short: a search needs about {} of memory.",
                            memory_in_words, format_bytes(too_big.most)));
  const std::optional<std::uint64_t> disk = table.settings.resources.disk_bytes;
  warn(spilled, fmt::format("will not fit {}: a search will need about {} on the disk, {}.", memory_in_words,
                            format_bytes(spilled.most),
                            disk && static_cast<double>(*disk) < spilled.most
                                ? "and may be cut short by the limit disk = " +
                                      format_bytes(static_cast<double>(*disk))
                                : "and will take longer"));
  warn(too_long,
       fmt::format("will not fit the time limit of {}, and will be cut short: a search needs about {} on {}.",
                   in_words(std::min(time_limit_of(table), too_long.most)), in_words(too_long.most),
                   format_count(threads, "thread")));
  if (plan.shards > 1 && largest > 1.5 * total / plan.shards) {
    warnings.push_back(fmt::format(
        "{} cannot be usefully cut into {} shards: one search, which its rows share, is {:.0f}% of the job. "
        "Give the job more threads instead.",
        table.name, plan.shards, 100 * largest / total));
  }
}

}  // namespace

Sizing size_of(const Job& job, const Plan& plan) {
  Sizing sizing;
  SeenGroups seen;
  for (const TableDefinition& table : job.tables) sizing.tables.push_back({table.name});
  for (int shard = 0; shard < plan.shards; ++shard) sizing.shards.push_back({std::to_string(shard)});
  for (const PlannedGroup& some : plan.groups) {
    const TableDefinition& table = job.tables[some.table];
    const WorkGroup& group = some.group;
    const std::int64_t rows = is_made_whole(table) ? outline_of(table, {}).rows : std::ssize(group.rows);
    const bool is_first = is_first_of_team(some, seen);
    for (PlanLine* line : {&sizing.tables[some.table], &sizing.shards[some.shard]}) {
      if (!group.is_estimated) {
        line->allowed = {line->allowed.core_seconds + time_limit_of(table) * threads_for(job, table),
                         std::max(line->allowed.memory_bytes, memory_for(job, table).first)};
      }
      if (!is_first && line == &sizing.tables[some.table]) continue;
      line->rows += rows;
      line->rows_are_estimated |= is_finite_census(table);
      ++line->groups;
      line->seconds_at_most += group.is_estimated
                                   ? std::min(seconds_for(job, table, group), time_limit_of(table))
                                   : time_limit_of(table);
      if (group.is_estimated) {
        line->cost = {line->cost.core_seconds + group.cost.core_seconds,
                      std::max(line->cost.memory_bytes, group.cost.memory_bytes)};
      } else {
        line->unestimated_rows += rows;
      }
    }
  }
  return sizing;
}

std::vector<std::string> warnings_about(const Job& job, const Plan& plan, const std::stop_token& stop) {
  std::vector<std::string> warnings;
  for (std::size_t index = 0; index < job.tables.size(); ++index)
    warn_about_table(job, plan, index, stop, warnings);
  for (const TableDefinition& table : job.tables) {
    const std::optional<std::uint64_t> own = table.settings.resources.memory_bytes;
    if (own && job.slurm.memory_bytes && *own > *job.slurm.memory_bytes)
      warnings.push_back(
          table.name +
          ": its limit on memory is above [slurm] memory, so SLURM may kill a shard before it can save.");
  }
  if (!job.slurm.time) return warnings;
  const PlanLine slowest = std::ranges::max(size_of(job, plan).shards, {}, &PlanLine::seconds_at_most);
  const double turns = std::ceil(slowest.seconds_at_most / seconds_in(*job.slurm.time - job.slurm.warning));
  if (turns > 1 && std::isfinite(turns)) {
    warnings.push_back(
        fmt::format("shard {} may take {}, and will not fit [slurm] time = {}: {}.", slowest.name,
                    in_words(slowest.seconds_at_most), in_words(seconds_in(*job.slurm.time)),
                    turns - 1 > job.slurm.max_requeues ? "it needs more than max_requeues turns in the queue"
                                                       : "it will save, and go back into the queue"));
  }
  return warnings;
}

std::string suggested_slurm_section(const Job& job, const Plan& plan, double bytes_of_candidates) {
  constexpr double kLeastMinutes = 10;
  constexpr double kMostMinutes = 24 * 60;
  double seconds = 0;
  // They can go on from a disk, and so need no margin.
  double bytes = bytes_of_candidates / kMargin;
  int busy_shards = 0;
  bool has_unestimated = false;
  for (const PlanLine& shard : size_of(job, plan).shards) {
    seconds = std::max(seconds, shard.seconds_at_most);
    bytes = std::max(bytes, shard.cost.memory_bytes);
    busy_shards += shard.groups > 0 ? 1 : 0;
    has_unestimated |= shard.unestimated_rows > 0;
  }
  const double minutes = std::ceil((kMargin * seconds + seconds_in(job.slurm.warning)) / 60);
  double gibibytes = std::ceil((kMargin * bytes / kShareForSearches + kBaseBytes) / 0x1p30);
  if (has_unestimated)
    gibibytes =
        std::max(gibibytes, std::ceil(static_cast<double>(job.slurm.memory_bytes.value_or(0)) / 0x1p30));
  return fmt::format(
      "  [slurm]\n  shards = {}\n  cpus = {}\n  memory = \"{:.0f}G\"{}\n  time = \"{:.0f}m\"{}\n",
      std::max(busy_shards, 1), threads_for(job, job.tables.front()), gibibytes,
      has_unestimated ? "  # The rows without an estimate may use more." : "",
      std::clamp(minutes, kLeastMinutes, kMostMinutes),
      minutes > kMostMinutes ? "  # A shard that needs longer is requeued." : "");
}

}  // namespace sylver
