#include "engine/planner.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <map>
#include <numeric>

#include "engine/sieve/sieve.hpp"
#include "engine/sweep/region_size.hpp"
#include "engine/theorems.hpp"
#include "engine/verdicts.hpp"
#include "machine/parallel.hpp"

namespace sylver {
namespace {

// One sweep of a union never costs more than its parts do. So rows are parted only to keep a group within
// about half a minute and a few hundred megabytes.
constexpr double kLargestSharedCost = 3e8;

struct Candidate {
  std::span<const std::uint32_t> rows;
  RegionSize size;
};

class SweepPlanner {
 public:
  SweepPlanner(std::span<const Position> positions, double largest_cost)
      : positions_(positions), largest_cost_(largest_cost) {}

  /// `rows` ascend by genus, so the first half is the cheap one.
  std::vector<WorkGroup> plan(std::span<const std::uint32_t> rows) {
    place(measured(rows));
    if (!too_large_.rows.empty()) groups_.push_back(std::move(too_large_));
    return std::move(groups_);
  }

 private:
  Candidate measured(std::span<const std::uint32_t> rows) const {
    return {rows, estimate_size({select(positions_, rows)})};
  }

  void place(const Candidate& whole) {
    const double cost = whole.size.cost;
    if (whole.rows.size() == 1 && cost > kHopelessCost) return too_large_.rows.push_back(whole.rows.front());
    if (whole.rows.size() > 1 && cost > largest_cost_) {
      const Candidate cheap = measured(whole.rows.first(whole.rows.size() / 2));
      const bool is_nested = cost <= kHopelessCost && cost <= 2 * measured(whole.rows.last(1)).size.cost;
      if (!is_nested || cheap.size.cost < cost / 16) {
        place(cheap);
        return place(measured(whole.rows.subspan(cheap.rows.size())));
      }
    }
    groups_.push_back({Method::sweep, Rows(whole.rows.begin(), whole.rows.end()), cost,
                       whole.size.memory_bytes, whole.size.speedup});
  }

  std::span<const Position> positions_;
  double largest_cost_;
  std::vector<WorkGroup> groups_;
  WorkGroup too_large_{Method::too_large, {}, kLargestSharedCost / 10};
};

Method method_for(const Position& position, const SearchOptions& options) {
  const Verdict verdict = verdict_without_search(position, options.theorems);
  const bool needs_nim_value = options.nim && position.is_finite() && !position.is_over();
  if (answers(verdict, moves_wanted(position, options)) && !needs_nim_value) return Method::no_search;
  if (!position.is_finite()) return Method::infinite;
  if (options.engine == Engine::reference) return Method::reference;
  return fits_bitset(position) ? Method::sweep : Method::too_large;
}

// A position is an even position with odd numbers added. Where few even parts serve a group, the sieve may
// be much cheaper than the sweep, above all where the odd numbers are large.
SieveSize sieve_size_of(std::span<const Position> positions, const Rows& rows) {
  constexpr std::size_t kMostEvenParts = 8;
  constexpr double kRowsPerStart = 3000;
  std::map<Position, Number> last_rows;
  for (const std::uint32_t row : rows) {
    if (is_too_wide_for_sieve(positions[row])) return {HUGE_VAL};
    Number& last_row = last_rows[even_part_of(positions[row])];
    last_row = std::max(last_row, least_odd_member(positions[row]) / 2);
    if (last_rows.size() > kMostEvenParts) return {HUGE_VAL};
  }
  SieveSize total;
  for (const auto& [even_part, last_row] : last_rows) {
    const SieveSize size = estimate_sieve(even_part);
    total.cost += size.cost * (1 + static_cast<double>(last_row) / kRowsPerStart);
    total.memory_bytes += size.memory_bytes;
  }
  return total;
}

std::vector<WorkGroup> plan_finite(std::span<const Position> positions, WorkGroup whole, Engine engine) {
  constexpr double kCheapSweep = 1e6;
  if (engine == Engine::sieve) return {{Method::sieve, std::move(whole.rows), kLargestSharedCost}};
  const auto by_sieve = [&](const Rows& rows) -> WorkGroup {
    const SieveSize size = engine == Engine::automatic ? sieve_size_of(positions, rows) : SieveSize{HUGE_VAL};
    return {Method::sieve, rows, size.cost, size.memory_bytes};
  };
  const auto sweep_cost = [&](const WorkGroup& group) {
    return group.method == Method::sweep ? group.cost : kHopelessCost;
  };

  std::vector<WorkGroup> groups = whole.method == Method::sweep
                                      ? plan_sweeps(positions, whole.rows, kLargestSharedCost)
                                      : std::vector{whole};
  double total = 0;
  for (const WorkGroup& group : groups) total += sweep_cost(group);
  if (total < kCheapSweep) return groups;
  if (WorkGroup all = by_sieve(whole.rows); all.cost < std::min(total, kHopelessCost))
    return {std::move(all)};
  if (whole.rows.size() == 1) return groups;

  // A row that is too large for a sweep is judged alone.
  if (groups.back().method == Method::too_large) {
    std::vector<WorkGroup> rescued;
    std::erase_if(groups.back().rows, [&](std::uint32_t row) {
      WorkGroup alone = by_sieve({row});
      if (alone.cost < kHopelessCost) rescued.push_back(alone);
      return alone.cost < kHopelessCost;
    });
    if (groups.back().rows.empty()) groups.pop_back();
    groups.insert(groups.end(), rescued.begin(), rescued.end());
  }
  for (WorkGroup& group : groups) {
    if (group.method != Method::sweep || group.cost < kCheapSweep) continue;
    if (WorkGroup other = by_sieve(group.rows); other.cost < group.cost) group = std::move(other);
  }
  return groups;
}

// Even positions share one sieve, but for those so large that the rest would add little. How long a search
// takes cannot be told where the gcd is larger, or where one winning move is enough.
std::vector<WorkGroup> plan_infinite(std::span<const Position> positions, const Rows& rows,
                                     const SearchOptions& options) {
  constexpr double kLargestSharedSieve = 3e9;
  std::vector<SieveSize> sizes(rows.size(), {kLargestSharedCost, kLargestSharedCost});
  parallel_for(rows.size(), [&](std::size_t index) {
    const Position& position = positions[rows[index]];
    if (position.gcd() != 2) return;
    const SieveSize whole = estimate_sieve(position.reduced());
    if (whole.cost <= kLargestSharedSieve || moves_wanted(position, options) != Moves::any)
      sizes[index] = whole;
  });
  std::vector<WorkGroup> groups{{Method::infinite, {}}};
  for (std::size_t index = 0; index < rows.size(); ++index) {
    const bool is_hopeless = sizes[index].cost > kHopelessCost;
    const SieveSize size = is_hopeless ? SieveSize{kLargestSharedCost, kLargestSharedCost} : sizes[index];
    WorkGroup& group = size.cost > kLargestSharedSieve ? groups.emplace_back(WorkGroup{Method::infinite, {}})
                                                       : groups.front();
    group.rows.push_back(rows[index]);
    // Much of each sieve is in the others.
    group.cost = std::max(group.cost, size.cost) + std::min(group.cost, size.cost) / 8;
    group.memory_bytes =
        std::max(group.memory_bytes, size.memory_bytes) + std::min(group.memory_bytes, size.memory_bytes) / 8;
  }
  std::erase_if(groups, [](const WorkGroup& group) { return group.rows.empty(); });
  return groups;
}

// Rows with the same multiplicity share Kunz vectors, unless a lane would overflow.
Number sweep_class(const Position& position) {
  const bool is_tall = position.frobenius().value() / position.multiplicity() >= kLargestKunzLane;
  return is_tall ? -position.multiplicity() : position.multiplicity();
}

}  // namespace

std::vector<Position> select(std::span<const Position> positions, std::span<const std::uint32_t> rows) {
  std::vector<Position> selected;
  selected.reserve(rows.size());
  for (const std::uint32_t row : rows) selected.push_back(positions[row]);
  return selected;
}

std::vector<WorkGroup> plan_sweeps(std::span<const Position> positions, Rows rows, double largest_cost) {
  std::stable_sort(rows.begin(), rows.end(), [&](std::uint32_t a, std::uint32_t b) {
    return positions[a].genus() < positions[b].genus();
  });
  return SweepPlanner(positions, largest_cost).plan(rows);
}

std::vector<WorkGroup> plan_groups(std::span<const Position> positions, const SearchOptions& options) {
  Rows rows(positions.size());
  std::iota(rows.begin(), rows.end(), 0);
  return plan_rows(positions, rows, options);
}

std::vector<WorkGroup> plan_rows(std::span<const Position> positions, const Rows& chosen,
                                 const SearchOptions& options) {
  std::map<std::pair<Method, Number>, Rows> classes;
  for (const std::uint32_t row : chosen) {
    const Method method = method_for(positions[row], options);
    classes[{method, method == Method::sweep ? sweep_class(positions[row]) : 0}].push_back(row);
  }

  std::vector<std::vector<WorkGroup>> planned;
  for (auto& [key, rows] : classes) planned.push_back({{key.first, std::move(rows)}});
  parallel_for(planned.size(), [&](std::size_t index) {
    WorkGroup& whole = planned[index].front();
    if (whole.method != Method::no_search) whole.cost = kLargestSharedCost;
    if (whole.method == Method::sweep || whole.method == Method::too_large) {
      planned[index] = plan_finite(positions, std::move(whole), options.engine);
    } else if (whole.method == Method::infinite) {
      planned[index] = plan_infinite(positions, whole.rows, options);
    }
  });

  std::vector<WorkGroup> groups;
  for (std::vector<WorkGroup>& some : planned)
    std::move(some.begin(), some.end(), std::back_inserter(groups));
  assert(std::accumulate(groups.begin(), groups.end(), std::size_t{0},
                         [](std::size_t rows, const WorkGroup& group) { return rows + group.rows.size(); }) ==
         chosen.size());
  std::stable_sort(groups.begin(), groups.end(),
                   [](const auto& a, const auto& b) { return a.cost < b.cost; });
  return groups;
}

}  // namespace sylver
