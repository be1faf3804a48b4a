#include "engine/nim/nim_values.hpp"

#include <algorithm>

#include "engine/nim/nim_table.hpp"
#include "engine/reference/reference_solver.hpp"
#include "engine/sweep/region_size.hpp"

namespace sylver {
namespace {

Limit find_nim_values(const Workload& work, std::span<const std::uint32_t> rows) {
  const Budget budget(work.context, work.options.time_limit);
  return limit_of([&] {
    if (work.options.engine == Engine::reference) {
      for (const std::uint32_t row : rows)
        work.verdicts[row].nim_value = ReferenceSolver(budget).nim_value(work.positions[row]);
      return;
    }
    const Region region{select(work.positions, rows)};
    const RegionSize size = estimate_size(region);
    if (size.cost > kHopelessCost / 100) throw LimitReached(Limit::size);
    if (size.positions > static_cast<double>(budget.memory().limit())) throw LimitReached(Limit::memory);
    const std::unique_ptr<NimTable> table =
        make_nim_table(region, budget.memory(), {.portable = work.options.portable});
    table->run(budget);
    for (const std::uint32_t row : rows)
      work.verdicts[row].nim_value = table->value(gaps_of(work.positions[row]));
  });
}

// `rows` ascend by genus. Where they fail together, the lower half goes first, and its failure is that of
// all.
Limit find_lower_nim_values(const Workload& work, std::span<const std::uint32_t> rows) {
  const Limit limit = find_nim_values(work, rows);
  if (limit == Limit::none || rows.size() == 1) return limit;
  const Limit lower = find_lower_nim_values(work, rows.first(rows.size() / 2));
  return lower != Limit::none ? lower : find_lower_nim_values(work, rows.subspan(rows.size() / 2));
}

}  // namespace

void add_nim_values(const Workload& work, Rows rows) {
  std::erase_if(rows, [&](std::uint32_t row) {
    Verdict& verdict = work.verdicts[row];
    if (!work.positions[row].is_finite() || work.positions[row].is_over()) return true;
    if (verdict.outcome == Outcome::P) verdict.nim_value = 0;
    // What the sweep could not finish is beyond a walk of every position.
    return verdict.nim_value || verdict.limit != Limit::none;
  });
  if (rows.empty()) return;
  std::stable_sort(rows.begin(), rows.end(), [&](std::uint32_t a, std::uint32_t b) {
    return work.positions[a].genus() < work.positions[b].genus();
  });
  const Limit limit = find_lower_nim_values(work, rows);
  for (const std::uint32_t row : rows) {
    if (!work.verdicts[row].nim_value) work.verdicts[row].limit = limit;
  }
}

}  // namespace sylver
