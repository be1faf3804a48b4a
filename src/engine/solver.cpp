#include "engine/solver.hpp"

#include <algorithm>
#include <cassert>
#include <mutex>

#include "engine/infinite/infinite_solver.hpp"
#include "engine/nim/nim_values.hpp"
#include "engine/theorems.hpp"
#include "engine/verdicts.hpp"
#include "machine/allowance.hpp"
#include "machine/parallel.hpp"
#include "sylver/error.hpp"

namespace sylver {
namespace {

void solve_group(const Workload& work, const WorkGroup& group) {
  if (work.context.stop.stop_requested()) throw Stopped();
  for (const std::uint32_t row : group.rows) {
    work.verdicts[row] = verdict_without_search(work.positions[row], work.options.theorems);
    keep_wanted(work.verdicts[row], moves_wanted(work.positions[row], work.options));
  }
  switch (group.method) {
    case Method::no_search:
      return;
    case Method::reference:
      return solve_by_reference(work, group.rows);
    case Method::sweep:
      return solve_by_sweep(work, group);
    case Method::too_large:
      return solve_too_large(work, group.rows);
    case Method::sieve:
      return solve_by_sieve(work, group);
    case Method::infinite:
      return solve_infinite(work, group.rows);
  }
}

}  // namespace

Resources resolved(const Resources& resources) {
  // The rest of what the process was given is for the program itself and for rows on their way to a file.
  const auto for_searches = [](std::uint64_t bytes) { return bytes / 10 * 8; };
  if (resources.threads && *resources.threads < 1) throw InputError("at least one thread is needed");
  const int threads = resources.threads ? *resources.threads : allowed_threads();
  const std::uint64_t bytes =
      resources.memory_bytes ? *resources.memory_bytes : for_searches(allowed_memory());
  const std::optional<AddressSpace> space = allowed_address_space(threads);
  return space ? Resources{space->threads, std::min(bytes, for_searches(space->bytes))}
               : Resources{threads, bytes};
}

void with_resources(const Resources& resources, const std::function<void(MemoryAccount&)>& work) {
  const Resources given = resolved(resources);
  MemoryAccount memory(given.memory_bytes.value());
  with_threads(given.threads.value(), [&] { work(memory); });
}

std::span<const WorkGroup> small_groups(std::span<const WorkGroup> groups, const MemoryAccount& memory) {
  constexpr double kLargestSideBySide = 5e6;
  const double memory_share = static_cast<double>(memory.limit()) / worker_count() / 16;
  // How long an infinite position takes cannot be told beforehand.
  return {groups.begin(), std::find_if(groups.begin(), groups.end(), [&](const WorkGroup& group) {
            return group.cost > kLargestSideBySide || group.memory_bytes > memory_share ||
                   group.method == Method::infinite;
          })};
}

void solve_groups(const Workload& work, std::span<const WorkGroup> groups,
                  const std::function<void(const WorkGroup&)>& finished) {
  std::mutex reporting;
  const auto solve_and_report = [&](const WorkGroup& group) {
    solve_group(work, group);
    if (work.options.nim) add_nim_values(work, group.rows);
    assert(
        std::ranges::all_of(group.rows, [&](std::uint32_t row) { return is_coherent(work.verdicts[row]); }));
    const std::lock_guard lock(reporting);
    if (finished) finished(group);
  };
  const std::span<const WorkGroup> small = small_groups(groups, work.context.memory);
  parallel_for(small.size(), [&](std::size_t index) { solve_and_report(small[index]); });
  for (const WorkGroup& group : groups.subspan(small.size())) solve_and_report(group);
}

std::vector<Verdict> solve_all(std::span<const Position> positions, const SearchOptions& options,
                               const SearchContext& context) {
  std::vector<Verdict> verdicts(positions.size());
  solve_groups({positions, verdicts, options, context}, plan_groups(positions, options));
  return verdicts;
}

std::vector<Verdict> solve(const std::vector<Position>& positions, const SearchOptions& options,
                           const Resources& resources, const std::stop_token& stop) {
  std::vector<Verdict> verdicts;
  with_resources(resources, [&](MemoryAccount& memory) {
    verdicts = solve_all(positions, options, {memory, stop});
  });
  return verdicts;
}

Verdict solve(const Position& position, const SearchOptions& options, const Resources& resources,
              const std::stop_token& stop) {
  return solve(std::vector{position}, options, resources, stop).front();
}

}  // namespace sylver
