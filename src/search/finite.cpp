#include "search/finite.hpp"

#include <algorithm>

#include "base/machine/parallel.hpp"
#include "engine/nim/nim_table.hpp"
#include "engine/reference/reference_solver.hpp"
#include "search/effort.hpp"
#include "search/sweeps.hpp"
#include "semigroup/apery_set.hpp"

namespace sylver {
namespace {

struct Run {
  std::vector<Position> reached;
  RegionSize size;
};

// Neighbouring moves share most of their regions, so they are swept together, in runs that cost a few times
// all before them.
Run next_run(const Position& position, std::span<const Number> moves, double spent, double allowance,
             const Budget& budget) {
  Run run;
  while (run.reached.size() < std::min(moves.size(), effort::kMostMovesInOneSweep)) {
    budget.check();
    run.reached.push_back(position.play(moves[run.reached.size()]));
    RegionSize size = estimate_size({run.reached});
    const bool is_large = size.sweep.core_seconds > 2 * spent ||
                          size.sweep.memory_bytes > static_cast<double>(budget.memory().limit()) / 4;
    if (size.sweep.core_seconds > allowance - spent || (is_large && run.reached.size() > 1)) {
      run.reached.pop_back();
      break;
    }
    run.size = std::move(size);
  }
  return run;
}

}  // namespace

void try_small_moves(Workload& work, std::uint32_t row, double allowance_seconds, Engines& engines,
                     const Budget& budget) {
  const Position& position = work.positions[row];
  if (!position.frobenius()) return;
  const Moves wanted = moves_wanted(position, work.options);
  for (const Number move :
       wanted == Moves::least ? std::vector<Number>() : work.facts.moves_to_claimed_p(position)) {
    const std::vector<Position> reached{position.play(move)};
    const RegionSize size = estimate_size({reached});
    if (size.sweep.core_seconds <= effort::kClaimFactor * allowance_seconds &&
        engines.decide_finite(reached, size, budget).front() == Outcome::P)
      return work.learn(row, Fact::with_some_moves({move}, Reason::sweep));
  }

  std::vector<Number> moves = moves_up_to(position, effort::kLargestSmallMove);
  std::erase_if(moves, [&](Number move) { return work.fact(row).decides(move); });
  double spent = 0;
  for (std::span<const Number> left = moves; !left.empty() && !work.fact(row).knows_least_move();) {
    const Run run = next_run(position, left, spent, allowance_seconds, budget);
    if (run.reached.empty()) return;
    spent += run.size.sweep.core_seconds;
    const std::vector<Outcome> outcomes = engines.decide_finite(run.reached, run.size, budget);
    // The moves that were passed over are decided by what is known, so the finding rests on that.
    std::vector<Number> winners = work.fact(row).winning_moves;
    for (std::size_t index = 0; index < outcomes.size(); ++index) {
      if (outcomes[index] == Outcome::P) winners.push_back(left[index]);
    }
    std::ranges::sort(winners);
    Fact found = Fact::with_some_moves(std::move(winners), Reason::sweep);
    found.decided_to = left[outcomes.size() - 1];
    work.learn(row, std::move(found), work.known(row).sources);
    left = left.subspan(outcomes.size());
  }
}

void search_by_sweep(Workload& work, const WorkGroup& group, const Budget& budget,
                     const std::function<void()>& before_discarding_state) {
  std::unique_ptr<Sweep> sweep;
  const Limit limit = limit_of([&] {
    sweep = make_sweep({group.roots.empty() ? select(work.positions, group.rows) : group.roots},
                       group.size.sweep.core_seconds, budget.memory(), work.options.portable);
    sweep->run(budget);
  });
  // Reading is quick unless the positions are huge, so it has a little time even when none is left.
  const Budget reading = budget.extended(std::chrono::milliseconds(1000 + group.rows.size() / 10));
  const Limit reading_limit = limit_of([&] {
    parallel_blocks(sweep ? group.rows.size() : 0, 256, [&](std::size_t begin, std::size_t end) {
      for (const std::uint32_t row : std::span(group.rows).subspan(begin, end - begin))
        work.learn(row, fact_from(*sweep, gaps_of(work.positions[row]), reading));
    });
  });
  if (limit != Limit::none || reading_limit != Limit::none)
    throw LimitReached(limit != Limit::none ? limit : reading_limit);
  if (before_discarding_state) before_discarding_state();
  sweep->discard_saved_state();
}

void search_nim_values(Workload& work, const WorkGroup& group, const Budget& budget) {
  const auto learn = [&](const std::function<std::optional<Number>(const Position&)>& value_of) {
    for (const std::uint32_t row : group.rows) work.learn(row, {.nim_value = value_of(work.positions[row])});
  };
  if (work.options.engine == Engine::reference)
    return learn([&](const Position& position) { return ReferenceSolver(budget).nim_value(position); });
  if (group.cost.core_seconds > kHopelessSeconds) throw LimitReached(Limit::size);
  // No position takes less than a byte.
  if (group.size.positions > static_cast<double>(budget.memory().limit())) throw LimitReached(Limit::memory);
  const std::unique_ptr<NimTable> table = make_nim_table(
      {select(work.positions, group.rows)}, budget.memory(), {.portable = work.options.portable});
  table->run(budget);
  learn([&](const Position& position) { return table->value(gaps_of(position)); });
}

void search_by_sieve(Workload& work, const WorkGroup& group, Engines& engines, const Budget& budget) {
  Rows rows = group.rows;
  std::ranges::stable_sort(rows, {},
                           [&](std::uint32_t row) { return least_odd_member(work.positions[row]); });
  // A limit that this meets is met again by each row that it has not answered.
  limit_of([&] {
    engines.with_sieve([&](Sieve& sieve) { sieve.expect(select(work.positions, rows), true, budget); });
  });
  for (const std::uint32_t row : rows) {
    const Position& position = work.positions[row];
    work.limits[row] = limit_of([&] {
      if (is_too_wide_for_sieve(position)) throw LimitReached(Limit::size);
      engines.with_sieve([&](Sieve& sieve) {
        work.learn(row, Fact::with_all_moves(sieve.winning_moves(position, budget), Reason::sieve));
      });
    });
    work.settle(row, group.cost.core_seconds / static_cast<double>(rows.size()));
  }
}

void search_by_reference(Workload& work, const WorkGroup& group, const SearchContext& context) {
  parallel_for(group.rows.size(), [&](std::size_t index) {
    const std::uint32_t row = group.rows[index];
    const Budget budget(context, work.options.time_limit);
    work.limits[row] = limit_of([&] {
      work.learn(row, Fact::with_all_moves(ReferenceSolver(budget).winning_moves(work.positions[row]),
                                           Reason::reference));
    });
  });
}

}  // namespace sylver
