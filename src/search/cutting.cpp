// Cuts a work group for the shards of a cluster. Its parts repeat the work that they share, so a cut must
// earn its price.
#include <algorithm>
#include <numeric>

#include "search/effort.hpp"
#include "search/planner.hpp"

namespace sylver {
namespace {

double cost_of(const std::vector<WorkGroup>& groups) {
  return std::accumulate(groups.begin(), groups.end(), 0.0,
                         [](double sum, const WorkGroup& group) { return sum + group.cost.core_seconds; });
}

bool costs_less(const WorkGroup& a, const WorkGroup& b) { return a.cost.core_seconds < b.cost.core_seconds; }

// Positions with the same first generators share most, so the cut is made in their lexicographic order, where
// both sides cost about the same.
std::vector<WorkGroup> halves_of(std::span<const Position> positions, Rows rows, const SearchOptions& options,
                                 const std::stop_token& stop) {
  std::stable_sort(rows.begin(), rows.end(),
                   [&](std::uint32_t a, std::uint32_t b) { return positions[a] < positions[b]; });
  std::vector<WorkGroup> best;
  double best_cost = 0;
  std::ptrdiff_t low = 0;
  std::ptrdiff_t high = std::ssize(rows);
  for (int tries = 0; tries < effort::kMostCutsTried && high - low > 1; ++tries) {
    const std::ptrdiff_t cut = (low + high) / 2;
    std::vector<WorkGroup> first = plan_rows(positions, {rows.begin(), rows.begin() + cut}, options, stop);
    const std::vector<WorkGroup> second =
        plan_rows(positions, {rows.begin() + cut, rows.end()}, options, stop);
    const double longer = std::max(cost_of(first), cost_of(second));
    (cost_of(first) < cost_of(second) ? low : high) = cut;
    if (!best.empty() && longer >= best_cost) continue;
    best = std::move(first);
    best.insert(best.end(), second.begin(), second.end());
    best_cost = longer;
  }
  return best;
}

}  // namespace

std::vector<WorkGroup> cut_group(std::span<const Position> positions, const WorkGroup& group,
                                 const SearchOptions& options, double largest_seconds,
                                 const std::stop_token& stop) {
  std::vector<WorkGroup> parts{group};
  while (true) {
    const auto longest = std::max_element(parts.begin(), parts.end(), costs_less);
    if (longest->cost.core_seconds <= largest_seconds || longest->rows.size() == 1) return parts;
    const std::vector<WorkGroup> halves = halves_of(positions, longest->rows, options, stop);
    const bool is_shorter = std::max_element(halves.begin(), halves.end(), costs_less)->cost.core_seconds <=
                            effort::kLeastUsefulShrinkage * longest->cost.core_seconds;
    if (!is_shorter || cost_of(parts) - longest->cost.core_seconds + cost_of(halves) >
                           effort::kMostTotalGrowth * group.cost.core_seconds)
      return parts;
    parts.erase(longest);
    parts.insert(parts.end(), halves.begin(), halves.end());
  }
}

}  // namespace sylver
