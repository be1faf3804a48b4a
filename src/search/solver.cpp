#include "search/solver.hpp"

#include "facts/verdicts.hpp"
#include "machine/allowance.hpp"
#include "machine/parallel.hpp"
#include "sylver/error.hpp"
#include "table/atomic_file.hpp"

namespace sylver {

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

std::uint64_t reservable_bytes(std::uint64_t limit) {
  // It covers the program, the account's allowance, and what the process gains between two measurements.
  constexpr std::uint64_t kMostLeft = 256 << 20;
  // Searches get all of a small limit. Beyond it a third is left, which reaches the full amount at 1 GiB.
  return limit - std::min(kMostLeft, (limit - std::min(limit, kMostLeft)) / 3);
}

void with_resources(const Resources& resources, const std::function<void(MemoryAccount&)>& work,
                    ShelfOptions shelf, bool is_for_check) {
  const Resources given = resolved(resources);
  if (resources.scratch) {
    check_writable(*resources.scratch / "sieve");
    shelf.folder = *resources.scratch;
  }
  std::optional<PassingFolder> own_folder;
  if (resources.scratch && is_for_check) shelf.folder = own_folder.emplace(*resources.scratch).path();
  // The sieve itself needs most of the memory.
  shelf.most_bytes_in_memory = given.memory_bytes.value() / 4;
  shelf.most_bytes = resources.disk_bytes;
  std::optional<ScratchFolder> folder;
  if (!shelf.folder.empty() && resources.disk_bytes != 0) folder.emplace(std::move(shelf));
  MemoryAccount memory(reservable_bytes(given.memory_bytes.value()), folder ? &*folder : nullptr);
  with_threads(startable_threads(given.threads.value()), [&] { work(memory); });
}

std::vector<Verdict> solve_each(std::span<const Position> positions, Search& search,
                                const SearchOptions& options) {
  Workload together(positions, all_rows(positions.size()), search.facts(), options);
  std::vector<bool> was_alone(positions.size(), positions.size() == 1);
  search.answer(together, {.starts = [&](const WorkGroup& group) {
                  was_alone[group.rows.front()] = positions.size() == 1 || group.rows.size() == 1;
                }});
  std::vector<Verdict> verdicts;
  for (const std::uint32_t row : together.rows) {
    verdicts.push_back(together.verdict(row));
    if (was_alone[row] || verdicts.back().limit != Limit::time) continue;
    Workload alone(positions.subspan(row, 1), {0}, search.facts(), options);
    alone.recall(0, together.known(row), Limit::none);
    search.answer(alone);
    verdicts.back() = alone.verdict(0);
  }
  return verdicts;
}

std::vector<Verdict> solve_afresh(std::span<const Position> positions, const SearchOptions& options,
                                  const SearchContext& context) {
  FactBase facts;
  return Search(facts, options, context).solve(positions);
}

std::vector<Verdict> solve(const std::vector<Position>& positions, const SearchOptions& options,
                           const Resources& resources, const std::stop_token& stop) {
  std::vector<Verdict> verdicts;
  with_resources(resources, [&](MemoryAccount& memory) {
    verdicts = solve_afresh(positions, options, {memory, stop});
  });
  return verdicts;
}

Verdict solve(const Position& position, const SearchOptions& options, const Resources& resources,
              const std::stop_token& stop) {
  return solve(std::vector{position}, options, resources, stop).front();
}

}  // namespace sylver
