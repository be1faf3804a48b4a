// Chooses between the trie and the layers.
#include "engine/sweep/kernels.hpp"
#include "engine/trie/trie_sweep.hpp"

namespace sylver {
namespace {

bool has_state(const std::string& prefix, const Region& region, const Budget& budget) {
  Checkpoints* checkpoints = budget.context().checkpoints;
  if (checkpoints == nullptr) return false;
  bool is_stored = false;
  const auto notice = [&](StateInput&) { is_stored = true; };
  checkpoints->open(prefix + choose_kernel(region, budget.memory(), {}).gaps.description())
      ->load(notice, notice);
  return is_stored;
}

}  // namespace

void sweep_region(const Region& region, const Budget& budget, bool portable, std::unique_ptr<Sweep>& sweep,
                  SweepOrder order, NodeIndex most_nodes) {
  const bool uses_trie =
      order == SweepOrder::any ? !has_state("", region, budget) : has_state(kTrieState, region, budget);
  sweep = uses_trie ? make_trie_sweep(region, budget.memory(), portable, most_nodes) : nullptr;
  try {
    if (sweep) return sweep->run(budget);
  } catch (const LimitReached& reached) {
    if (reached.limit() != Limit::size) throw;
    sweep.reset();
  }
  sweep = make_sweep(region, budget.memory(), {.portable = portable});
  sweep->run(budget);
}

}  // namespace sylver
