#include "engine/planner.hpp"

#include <algorithm>
#include <map>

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
    groups_.push_back(
        {Method::sweep, Rows(whole.rows.begin(), whole.rows.end()), cost, whole.size.memory_bytes});
  }

  std::span<const Position> positions_;
  double largest_cost_;
  std::vector<WorkGroup> groups_;
  WorkGroup too_large_{Method::too_large, {}, kLargestSharedCost / 10};
};

Method method_for(const Position& position, const SearchOptions& options) {
  const Verdict verdict = verdict_without_search(position, options.theorems);
  if (answers(verdict, moves_wanted(position, options))) return Method::no_search;
  if (!position.is_finite()) return Method::infinite;
  if (!fits_bitset(position)) return Method::too_large;
  return options.engine == Engine::reference ? Method::reference : Method::sweep;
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
  std::map<std::pair<Method, Number>, Rows> classes;
  for (std::uint32_t row = 0; row < positions.size(); ++row) {
    const Method method = method_for(positions[row], options);
    classes[{method, method == Method::sweep ? sweep_class(positions[row]) : 0}].push_back(row);
  }

  std::vector<std::vector<WorkGroup>> planned;
  for (auto& [key, rows] : classes) planned.push_back({{key.first, std::move(rows)}});
  parallel_for(planned.size(), [&](std::size_t index) {
    WorkGroup& whole = planned[index].front();
    if (whole.method == Method::sweep) {
      planned[index] = plan_sweeps(positions, std::move(whole.rows), kLargestSharedCost);
    } else if (whole.method != Method::no_search) {
      whole.cost = kLargestSharedCost;
    }
  });

  std::vector<WorkGroup> groups;
  for (std::vector<WorkGroup>& some : planned)
    std::move(some.begin(), some.end(), std::back_inserter(groups));
  std::stable_sort(groups.begin(), groups.end(),
                   [](const auto& a, const auto& b) { return a.cost < b.cost; });
  return groups;
}

}  // namespace sylver
