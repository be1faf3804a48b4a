#include "engine/finite_solver.hpp"

#include <algorithm>

#include "engine/reference/reference_solver.hpp"
#include "engine/sieve/sieve.hpp"
#include "engine/sweep/region_size.hpp"
#include "engine/trie/trie_sweep.hpp"
#include "engine/verdicts.hpp"
#include "machine/parallel.hpp"
#include "semigroup/apery_set.hpp"
#include "sylver/error.hpp"

namespace sylver {
namespace {

constexpr double kSmallCost = 1e5;

// Small moves reach small positions. Tries them in ascending order while their costs fit in `allowance`,
// and so finds the least winning move or none. Neighbouring moves share most of their regions, so they are
// swept together, in runs that cost a few times all before them.
std::optional<Number> least_cheap_winner(const Position& position, double allowance,
                                         const SearchOptions& options, const Budget& budget) {
  constexpr Number kLargestCheapMove = 400;
  constexpr std::size_t kLongestRun = 32;
  if (!position.frobenius()) return std::nullopt;
  const std::vector<Number> moves = moves_up_to(position, kLargestCheapMove);
  double spent = 0;
  for (std::size_t first = 0; first < moves.size();) {
    Region region;
    double cost = 0;
    while (first + region.roots.size() < moves.size() && region.roots.size() < kLongestRun) {
      region.roots.push_back(position.play(moves[first + region.roots.size()]));
      const RegionSize size = estimate_size(region);
      const bool is_large =
          size.cost > 2 * spent || size.memory_bytes > static_cast<double>(budget.memory().limit()) / 4;
      if (size.cost > allowance - spent || (is_large && region.roots.size() > 1)) {
        region.roots.pop_back();
        break;
      }
      cost = size.cost;
    }
    if (region.roots.empty()) break;
    spent += cost;
    std::unique_ptr<Sweep> sweep;
    sweep_region(region, budget, options.portable, sweep);
    for (const Position& reached : region.roots) {
      if (sweep->is_p(gaps_of(reached))) return moves[first];
      ++first;
    }
  }
  return std::nullopt;
}

// Returns whether the row is finished. Where all moves are wanted, a winner is only insurance against a
// limit.
bool try_cheap_moves(const Workload& work, std::uint32_t row, double allowance, const Budget& budget) {
  const Moves wanted = moves_wanted(work.positions[row], work.options);
  Verdict& verdict = work.verdicts[row];
  if (wanted == Moves::all && verdict.outcome == Outcome::N) return false;
  const std::optional<Number> winner =
      least_cheap_winner(work.positions[row], allowance, work.options, budget);
  if (winner) add_partial_findings(verdict, {*winner}, Reason::sweep, Limit::none, wanted);
  return winner && wanted != Moves::all;
}

bool is_finished_cheaply(const Workload& work, const WorkGroup& group, const Budget& budget) {
  if (group.rows.size() > 1 || group.cost <= kSmallCost) return false;
  const bool wants_all = moves_wanted(work.positions[group.rows.front()], work.options) == Moves::all;
  return try_cheap_moves(work, group.rows.front(), wants_all ? (group.cost - 1e8) / 100 : group.cost / 4,
                         budget);
}

void mark_limited(const Workload& work, const Rows& rows, Limit limit) {
  for (const std::uint32_t row : rows) {
    add_partial_findings(work.verdicts[row], {}, Reason::none, limit,
                         moves_wanted(work.positions[row], work.options));
  }
}

// Returns the cost of what the sweep did, if it met a limit. Rows that are left have that in their verdicts.
double sweep_once(const Workload& work, const WorkGroup& group) {
  const Budget budget = work.budget();
  std::unique_ptr<Sweep> sweep;
  const Limit limit = limit_of([&] {
    if (is_finished_cheaply(work, group, budget)) return;
    sweep_region({select(work.positions, group.rows)}, budget, work.options.portable, sweep);
  });
  if (!sweep) {
    mark_limited(work, group.rows, limit);
    return 0;
  }

  // Reading is quick unless the positions are huge, so it has a little time even when none is left.
  const auto grace = std::chrono::milliseconds(1000 + group.rows.size() / 10);
  const Budget reading(
      work.context, work.options.time_limit ? std::optional(*work.options.time_limit + grace) : std::nullopt);
  parallel_blocks(group.rows.size(), 256, [&](std::size_t begin, std::size_t end) {
    for (const std::uint32_t row : std::span(group.rows).subspan(begin, end - begin)) {
      const Position& position = work.positions[row];
      read_verdict(work.verdicts[row], gaps_of(position), *sweep, limit, moves_wanted(position, work.options),
                   reading);
    }
  });
  if (limit == Limit::none || group.rows.size() == 1) return 0;
  const RegionSize size = estimate_size({select(work.positions, group.rows)});
  return std::max(size.cost_up_to(sweep->decided_genus()),
                  size.cost / size.positions * static_cast<double>(sweep->counts().visited));
}

// Parts the rows that a failed sweep left, and tries those parts that look smaller than what it achieved.
void retry_in_parts(const Workload& work, const Rows& rows, double achieved_cost) {
  for (const WorkGroup& part : plan_sweeps(work.positions, rows, achieved_cost / 2)) {
    if (part.method != Method::sweep) continue;
    if (part.cost <= 2 * achieved_cost) {
      solve_by_sweep(work, part);
    } else if (part.rows.size() > 1) {
      const auto middle = part.rows.begin() + std::ssize(part.rows) / 2;
      retry_in_parts(work, Rows(part.rows.begin(), middle), achieved_cost);
      retry_in_parts(work, Rows(middle, part.rows.end()), achieved_cost);
    }
  }
}

}  // namespace

void read_verdict(Verdict& verdict, const Gaps& position, const Sweep& sweep, Limit limit, Moves wanted,
                  const Budget& budget) {
  std::vector<Number> moves;
  const Limit reading_limit = limit_of([&] { moves = sweep.winning_moves(position, budget); });
  if (reading_limit == Limit::none && position.count() <= sweep.decided_genus() + 1) {
    verdict = complete_verdict(std::move(moves), Reason::sweep, wanted);
  } else {
    add_partial_findings(verdict, moves, Reason::sweep, limit != Limit::none ? limit : reading_limit, wanted);
  }
}

void solve_by_sweep(const Workload& work, const WorkGroup& group) {
  const double achieved = sweep_once(work, group);
  Rows left = group.rows;
  std::erase_if(left, [&](std::uint32_t row) {
    if (work.verdicts[row].limit == Limit::none) work.finish_early(row);
    return work.verdicts[row].limit == Limit::none;
  });
  if (left.empty() || group.rows.size() == 1) return;
  Workload afresh = work;
  afresh.time_spent = {};
  retry_in_parts(afresh, left, std::min(std::max(achieved, kSmallCost), group.cost / 4));
}

void solve_too_large(const Workload& work, const Rows& rows) {
  constexpr double kAllowance = 1e7;
  const Budget budget(work.context, work.options.time_limit);
  for (const std::uint32_t row : rows) {
    bool finished = false;
    limit_of([&] {
      budget.check();
      finished = try_cheap_moves(work, row, kAllowance, budget);
    });
    if (!finished) mark_limited(work, {row}, Limit::size);
  }
}

void solve_by_sieve(const Workload& work, const WorkGroup& group) {
  Rows rows = group.rows;
  std::stable_sort(rows.begin(), rows.end(), [&](std::uint32_t a, std::uint32_t b) {
    return least_odd_member(work.positions[a]) < least_odd_member(work.positions[b]);
  });
  const Budget budget = work.budget();
  std::optional<Sieve> sieve;
  for (const std::uint32_t row : rows) {
    const Position& position = work.positions[row];
    const Limit limit = limit_of([&] {
      if (is_too_wide_for_sieve(position)) throw LimitReached(Limit::size);
      if (work.options.engine == Engine::automatic && is_finished_cheaply(work, group, budget)) return;
      if (!sieve) sieve.emplace(budget, work.options.portable);
      try {
        work.verdicts[row] = complete_verdict(sieve->winning_moves(position, budget), Reason::sieve,
                                              moves_wanted(position, work.options));
      } catch (const Stopped&) {
        sieve->save();
        throw;
      }
    });
    if (limit == Limit::memory && sieve) {
      sieve->discard_saved_state();
      sieve.reset();
    }
    limit == Limit::none ? work.finish_early(row) : mark_limited(work, {row}, limit);
  }
}

// Each row has a solver and a time limit of its own: nothing is shared that could hide a fault.
void solve_by_reference(const Workload& work, const Rows& rows) {
  parallel_for(rows.size(), [&](std::size_t index) {
    const Position& position = work.positions[rows[index]];
    const Budget budget(work.context, work.options.time_limit);
    const Limit limit = limit_of([&] {
      work.verdicts[rows[index]] = complete_verdict(ReferenceSolver(budget).winning_moves(position),
                                                    Reason::reference, moves_wanted(position, work.options));
    });
    if (limit != Limit::none) mark_limited(work, {rows[index]}, limit);
  });
}

}  // namespace sylver
