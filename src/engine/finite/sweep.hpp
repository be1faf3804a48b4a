// A sweep decides all finite positions that contain a root, and keeps only the P-positions.
//
// Depth-first search remembers every position that it meets, though only a few in a hundred are P. A sweep
// walks the positions in an order in which everything that a move reaches is decided already, so it is enough
// to know which of those are P. There are two: trie/ is the faster, and layers/ takes any region.
#pragma once

#include <functional>
#include <memory>

#include "engine/finite/region.hpp"

namespace sylver {

/// The same on any number of threads and any instruction set.
struct SweepCounts {
  std::uint64_t visited = 0;
  std::uint64_t looked_up = 0;
  std::uint64_t p_positions = 0;

  bool operator==(const SweepCounts&) const = default;
};

class Sweep {
 public:
  virtual ~Sweep() = default;

  /// Decides one genus after another. After LimitReached, what is decided can still be asked. Where the
  /// budget has checkpoints, it resumes from them, and saves when they are due and before it gives up.
  virtual void run(const Budget& budget) = 0;
  /// Saves a finished sweep, where that is due or `now`.
  virtual void save_finished(bool now) = 0;
  /// Once its results are safe elsewhere.
  virtual void discard_saved_state() = 0;

  /// Every P-position of the region up to this genus is known.
  virtual int decided_genus() const = 0;
  virtual SweepCounts counts() const = 0;

  /// For a position of the region, up to decided_genus().
  virtual bool is_p(const Gaps& position) const = 0;

  /// The moves that reach a known P-position, ascending: all winning moves of a position of the region
  /// whose genus is at most decided_genus() + 1.
  virtual std::vector<Number> winning_moves(const Gaps& position, const Budget& budget) const = 0;

  virtual std::int64_t p_position_count(int genus) const = 0;
  /// Visits the P-positions of one genus, in no fixed order.
  virtual void for_each_p_position(int genus, const std::function<void(const Gaps&)>& visit) const = 0;
};

}  // namespace sylver
