#include "search/sweeps.hpp"

namespace sylver {

std::unique_ptr<Sweep> make_sweep(const Region& region, std::optional<double> expected_seconds,
                                  MemoryAccount& memory, bool portable) {
  SweepMethod method{portable ? Instructions::portable : fastest_instructions()};
  if (expected_seconds) {
    // The estimate may be too low, so the share slows down near the end, and never gets there.
    method.share_done = [seconds = *expected_seconds](const SweepCounts& counts) {
      constexpr double kLastPlain = 0.7;
      const double ratio = seconds_of(counts) / seconds;
      return ratio < kLastPlain ? ratio : 1 - (1 - kLastPlain) * kLastPlain / ratio;
    };
  }
  return std::make_unique<Sweep>(region, memory, method);
}

Fact fact_from(const Sweep& sweep, const Gaps& position, const Budget& budget) {
  Sweep::WinningMoves found = sweep.winning_moves(position, budget);
  return found.are_all ? Fact::with_all_moves(std::move(found.moves), Reason::sweep)
                       : Fact::with_some_moves(std::move(found.moves), Reason::sweep);
}

std::vector<std::vector<Position>> saved_sweeps(const Checkpoints& checkpoints) {
  std::vector<std::vector<Position>> all;
  for (const std::string& description : checkpoints.stored(kSweepState)) all.push_back(roots_in(description));
  return all;
}

}  // namespace sylver
