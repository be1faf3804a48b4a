#include "search/planner.hpp"

#include <algorithm>
#include <numeric>

#include "engine/cost/sieve_cost.hpp"
#include "engine/theorems.hpp"
#include "engine/tree/kernel_choice.hpp"
#include "facts/verdicts.hpp"
#include "search/effort.hpp"
#include "sylver/error.hpp"

namespace sylver {
namespace {

// Stands in for a search whose length cannot be told.
constexpr Cost kUnknownCost{30, 3e8};

// Rows with the same multiplicity share most of their regions. Estimates and nim values have Kunz vectors for
// them, unless a lane would overflow.
Number sweep_class(const Position& position) {
  const bool is_tall =
      position.frobenius().value_or(kLargestNumber) / position.multiplicity() >= kLargestKunzLane;
  return is_tall ? -position.multiplicity() : position.multiplicity();
}

Rows half_of(const Rows& rows, bool is_upper) {
  const auto middle = rows.begin() + std::ssize(rows) / 2;
  return is_upper ? Rows(middle, rows.end()) : Rows(rows.begin(), middle);
}

}  // namespace

Rows all_rows(std::size_t count) {
  Rows rows(count);
  std::iota(rows.begin(), rows.end(), 0);
  return rows;
}

std::vector<Position> select(std::span<const Position> positions, std::span<const std::uint32_t> rows) {
  std::vector<Position> selected;
  selected.reserve(rows.size());
  for (const std::uint32_t row : rows) selected.push_back(positions[row]);
  return selected;
}

void Planner::add_bundle(WorkGroup group, double at_least_seconds, bool is_planned) {
  if (group.rows.empty()) return;
  const bool lacks_any = std::ranges::any_of(group.rows, lacks_outcome_);
  group.goal = group.method == Method::nim ? Goal::nim_values : lacks_any ? Goal::outcomes : Goal::moves;
  const std::pair place(group.goal, at_least_seconds);
  queue_.emplace(place, Bundle{std::move(group), is_planned});
}

void Planner::add_group(WorkGroup group) {
  const double place = group.method == Method::too_large ? HUGE_VAL
                       : group.is_estimated              ? group.cost.core_seconds
                                                         : effort::kPlaceOfUnknownCost;
  add_bundle(std::move(group), place, true);
}

void Planner::add(const Rows& rows) {
  Rows finite;
  Rows infinite;
  for (const std::uint32_t row : rows) (positions_[row].is_finite() ? finite : infinite).push_back(row);
  add_infinite(infinite);
  if (options_.engine == Engine::reference)
    return add_group({Method::reference, finite, kUnknownCost, false});
  add_by_class(Method::sweep, finite);
}

void Planner::add_for_nim_values(const Rows& rows) { add_by_class(Method::nim, rows); }

void Planner::add_by_class(Method method, const Rows& rows) {
  std::map<Number, Rows> classes;
  Rows too_large;
  for (const std::uint32_t row : rows) {
    const Position& position = positions_[row];
    const bool is_hopeless =
        least_sweep_seconds(position) > kHopelessSeconds && is_too_wide_for_sieve(position);
    (is_hopeless && method == Method::sweep ? too_large : classes[sweep_class(position)]).push_back(row);
  }
  add_group({Method::too_large, std::move(too_large), kUnknownCost, false});
  for (auto& [key, some] : classes) {
    std::ranges::stable_sort(some, {}, [&](std::uint32_t row) { return positions_[row].genus(); });
    const double at_least = options_.engine == Engine::sieve
                                ? 0
                                : std::min(least_sweep_seconds(positions_[some.front()]), kHopelessSeconds);
    add_bundle({method, std::move(some)}, at_least);
  }
}

void Planner::add_again(const WorkGroup& failed, Rows rows, const Retry& retry) {
  WorkGroup bundle{failed.method, std::move(rows)};
  bundle.retry = failed.retry ? failed.retry : std::make_shared<Retry>();
  *bundle.retry = {std::min(bundle.retry->seconds_for_each, retry.seconds_for_each),
                   std::min(bundle.retry->seconds_for_all, retry.seconds_for_all)};
  add_bundle(std::move(bundle), 0);
}

// Infinite rows share one sieve and one time limit, but for those whose own sieve is so large that the rest
// would add little.
void Planner::add_infinite(const Rows& rows) {
  WorkGroup shared{Method::infinite, {}, kUnknownCost, false};
  for (const std::uint32_t row : rows) {
    const Position& position = positions_[row];
    const bool may_be_apart = rows.size() > 1 && rows.size() <= effort::kMostEstimatedSieves &&
                              position.gcd() == 2 && moves_wanted(position, options_) != Moves::any;
    const Cost cost = may_be_apart ? estimate_sieve(position.reduced()) : Cost();
    if (cost.core_seconds > effort::kLargestSharedSieveSeconds && cost.core_seconds <= kHopelessSeconds) {
      add_group({.method = Method::infinite, .rows = {row}, .cost = cost, .is_apart = true});
    } else {
      shared.rows.push_back(row);
    }
  }
  add_group(std::move(shared));
}

// How long a search takes cannot be told where the gcd is above 2, or where a winning move may spare a large
// sieve.
void Planner::add_for_shards(const Rows& rows, const std::stop_token& stop) {
  Rows finite;
  Rows even;
  WorkGroup unestimated{Method::infinite, {}, kUnknownCost, false};
  for (const std::uint32_t row : rows)
    (positions_[row].is_finite()                    ? finite
     : uses_sieve(positions_[row], options_.engine) ? even
                                                    : unestimated.rows)
        .push_back(row);
  add(finite);

  // Each is priced without the even parts that it shares with an earlier one. The largest come first, and of
  // very many only those.
  std::ranges::stable_sort(even, std::greater(),
                           [&](std::uint32_t row) { return positions_[row].reduced().genus(); });
  WorkGroup sieved{Method::infinite};
  std::vector<Gaps> roots;
  const auto is_shared = [&](const Gaps& part) {
    return std::ranges::any_of(roots, [&](const Gaps& root) {
      return part.width() <= root.width() && Gaps::copy_of(part, root.width()).is_subset_of(root);
    });
  };
  for (const std::uint32_t row : even) {
    if (stop.stop_requested()) throw Stopped();
    const Position half = positions_[row].reduced();
    const bool is_priced = roots.size() < effort::kMostEstimatedSieves;
    const Cost whole = is_priced ? estimate_sieve(half) : Cost();
    if (whole.core_seconds > (moves_wanted(positions_[row], options_) == Moves::any
                                  ? effort::kLargestSieveForOneMove
                                  : kHopelessSeconds)) {
      unestimated.rows.push_back(row);
    } else if (whole.core_seconds > effort::kLargestSharedSieveSeconds) {
      add_group({.method = Method::infinite, .rows = {row}, .cost = whole, .is_apart = true});
    } else {
      sieved.rows.push_back(row);
      if (!is_priced) continue;
      const Cost own = estimate_sieve(half, is_shared);
      sieved.cost = {sieved.cost.core_seconds + own.core_seconds,
                     sieved.cost.memory_bytes + own.memory_bytes};
      roots.push_back(gaps_of(half));
    }
  }
  // A warning names the last row.
  std::ranges::reverse(sieved.rows);
  add_group(std::move(sieved));
  add_group(std::move(unestimated));
}

// The rows ascend by genus, so the lower half is the cheap one. Where the last row alone costs nearly as much
// as all, the others come free with it, unless they are so cheap that they should not wait.
bool Planner::is_worth_halving(const WorkGroup& bundle) const {
  if (bundle.rows.size() == 1) return false;
  if (bundle.retry) return bundle.cost.core_seconds > bundle.retry->ceiling();
  const double positions = bundle.size.positions;
  if (positions <= effort::kMostSharedPositions) return false;
  return bundle.cost.core_seconds > kHopelessSeconds ||
         positions > 2 * estimate_size({{positions_[bundle.rows.back()]}}).positions ||
         estimate_size({select(positions_, half_of(bundle.rows, false))}).positions < positions / 16;
}

// The upper half costs at least what its first row does, so it waits unexamined until the queue gets there.
void Planner::halve(const WorkGroup& bundle) {
  for (const bool is_upper : {false, true}) {
    WorkGroup half{.method = bundle.method, .rows = half_of(bundle.rows, is_upper), .retry = bundle.retry};
    const Position& first = positions_[half.rows.front()];
    double at_least = 0;
    if (is_upper && options_.engine != Engine::sieve) {
      at_least = estimate_size({{first}}).sweep.core_seconds;
      if (options_.engine == Engine::automatic)
        at_least = std::min(at_least, estimate_cells({&first, 1}).core_seconds);
    }
    // If this genus is already far over the limit, larger ones are too, so skip their estimates.
    if (at_least > kHopelessSeconds && half.method == Method::sweep && is_too_wide_for_sieve(first) &&
        !half.retry) {
      add_group({Method::too_large, std::move(half.rows), kUnknownCost, false});
    } else {
      add_bundle(std::move(half), at_least);
    }
  }
}

void Planner::plan(WorkGroup bundle) {
  // A region has a bitset for each root.
  constexpr double kMostRootBits = 1e8;
  const Number frobenius = positions_[bundle.rows.back()].frobenius().value_or(kLargestNumber);
  if (bundle.rows.size() > 1 &&
      static_cast<double>(bundle.rows.size()) * static_cast<double>(frobenius) > kMostRootBits)
    return halve(bundle);

  const Region region{select(positions_, bundle.rows)};
  if (options_.engine == Engine::sieve && bundle.method == Method::sweep) {
    return add_group({Method::sieve, std::move(bundle.rows), estimate_cells(region.roots)});
  }
  bundle.size = estimate_size(region);
  bundle.cost = bundle.method == Method::nim ? bundle.size.at(rate::kNimValues) : bundle.size.sweep;

  // A finite position is an even one with odd numbers added. Where those are large, the sieve is much the
  // cheaper.
  if (bundle.method == Method::sweep && options_.engine == Engine::automatic && !bundle.retry &&
      bundle.cost.core_seconds > effort::kLeastSecondsWorthASieve) {
    const Cost cells = estimate_cells(region.roots);
    if (effort::kClearlyCheaper * cells.core_seconds < bundle.cost.core_seconds &&
        cells.core_seconds < kHopelessSeconds)
      return add_group({Method::sieve, std::move(bundle.rows), cells});
  }
  if (is_worth_halving(bundle)) return halve(bundle);
  if (bundle.cost.core_seconds > kHopelessSeconds && bundle.method == Method::sweep && !bundle.retry)
    return add_group({Method::too_large, std::move(bundle.rows), kUnknownCost, false});
  add_group(std::move(bundle));
}

std::optional<WorkGroup> Planner::next(const std::stop_token& stop) {
  while (!queue_.empty()) {
    if (stop.stop_requested()) throw Stopped();
    auto entry = queue_.extract(queue_.begin());
    auto& [group, is_planned] = entry.mapped();
    if (group.retry && entry.key().second > group.retry->ceiling()) continue;
    if (is_planned && group.retry) group.retry->seconds_for_all -= group.cost.core_seconds;
    if (is_planned) return std::move(group);
    plan(std::move(group));
  }
  return std::nullopt;
}

std::vector<WorkGroup> plan_rows(std::span<const Position> positions, const Rows& rows,
                                 const SearchOptions& options, const std::stop_token& stop) {
  Planner planner(positions, options, [](std::uint32_t) { return true; });
  WorkGroup trivial;
  Rows searched;
  for (const std::uint32_t row : rows)
    (has_all_wanted(fact_without_search(positions[row], options.theorems), positions[row], options)
         ? trivial.rows
         : searched)
        .push_back(row);
  trivial.cost.core_seconds = rate::kSecondsPerRow * static_cast<double>(trivial.rows.size());
  planner.add_group(std::move(trivial));
  planner.add_for_shards(searched, stop);
  std::vector<WorkGroup> groups;
  while (std::optional<WorkGroup> group = planner.next(stop)) {
    // Rows that are too large share one time limit.
    if (group->method == Method::too_large && !groups.empty() && groups.back().method == Method::too_large) {
      groups.back().rows.insert(groups.back().rows.end(), group->rows.begin(), group->rows.end());
      continue;
    }
    if (options.nim && group->method == Method::sweep) {
      const Cost nim = group->size.at(rate::kNimValues);
      group->cost = {group->cost.core_seconds + nim.core_seconds, nim.memory_bytes};
    }
    groups.push_back(std::move(*group));
  }
  return groups;
}

}  // namespace sylver
