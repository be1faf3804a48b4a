#include "search/sweeps.hpp"

#include "engine/finite/layers/layers.hpp"

namespace sylver {

void sweep_region(const Region& region, const RegionSize& size, const Budget& budget,
                  const SweepChoice& choice, std::unique_ptr<Sweep>& sweep) {
  const auto is_saved = [&](const std::string& prefix) {
    const Checkpoints* checkpoints = budget.context().checkpoints;
    return checkpoints != nullptr &&
           checkpoints->has(prefix + RegionGaps::of(region, budget.memory()).description());
  };
  sweep.reset();
  if (choice.by_genus ? is_saved(kTrieState) : !is_saved(""))
    sweep =
        make_trie_sweep(region, budget.memory(), {choice.portable, size.positions, choice.most_trie_nodes});
  try {
    if (sweep) return sweep->run(budget);
  } catch (const LimitReached& reached) {
    if (reached.limit() != Limit::size) throw;
    sweep.reset();
  }
  sweep = make_sweep(region, budget.memory(), {.portable = choice.portable});
  sweep->run(budget);
}

Fact fact_from(const Sweep& sweep, const Gaps& position, const Budget& budget) {
  std::vector<Number> moves = sweep.winning_moves(position, budget);
  return position.count() <= sweep.decided_genus() + 1
             ? Fact::with_all_moves(std::move(moves), Reason::sweep)
             : Fact::with_some_moves(std::move(moves), Reason::sweep);
}

std::vector<std::vector<Position>> saved_sweeps(const Checkpoints& checkpoints) {
  std::vector<std::vector<Position>> all;
  for (const std::string prefix : {kTrieState, ""}) {
    for (const std::string& description : checkpoints.stored(prefix + "sweep to genus "))
      all.push_back(roots_in(description));
  }
  return all;
}

}  // namespace sylver
