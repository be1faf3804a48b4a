#pragma once

#include "engine/finite/sweep.hpp"

namespace sylver::finite {

/// Answers a sweep's questions about positions, for one thread. It keeps the buckets that it has unpacked,
/// since one position is often like the last.
class SweepReader {
 public:
  static std::unique_ptr<SweepReader> make(const SweepTree& tree, Instructions instructions);

  virtual ~SweepReader() = default;
  virtual bool is_p(const Gaps& position) = 0;
  virtual Sweep::WinningMoves winning_moves(const Gaps& position, const Budget& budget) = 0;
};

}  // namespace sylver::finite
