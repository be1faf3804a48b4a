// The sweep: decides all finite positions that contain a root, keeping only the P-positions.
//
// Depth-first search remembers every position that it meets, though only a few in a hundred are P. Every
// move lowers the genus, so the positions of one genus can instead be decided all at once, in parallel and
// without locks, from read-only tables of the P-positions below them. layered_sweep.hpp does that, for any
// region. For most regions the trie of ../trie/ is faster.
#pragma once

#include <climits>
#include <functional>
#include <memory>
#include <vector>

#include "engine/budget.hpp"
#include "semigroup/gaps.hpp"

namespace sylver {

/// The finite positions within the bounds that contain at least one root. No move leaves a region.
struct Region {
  /// A root may be infinite, or empty, where a bound is set.
  std::vector<Position> roots;
  int max_genus = INT_MAX;
  int max_frobenius = INT_MAX;
};

/// No lane of a Kunz vector exceeds this. It leaves room to count a few levels further within a byte.
inline constexpr int kLargestKunzLane = 250;

enum class KernelKind : std::uint8_t { kunz16, kunz32, bits128, bits256, general };

struct SweepMethod {
  /// By default, the fastest that fits.
  std::optional<KernelKind> kernel{};
  bool portable = false;
};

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
  /// budget has checkpoints, it resumes from them, and saves when they are due and before it throws Stopped.
  virtual void run(const Budget& budget) = 0;
  /// Saves a finished sweep, where that is due or `now`.
  virtual void save_finished(bool now) = 0;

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

/// The layered sweep, on one of its kernels.
class KernelSweep : public Sweep {
 public:
  /// Estimates the number of positions of each genus, from one sample. Stops once they exceed `enough`.
  virtual std::vector<double> sample(double enough, int seed) const = 0;
};

/// No position of the region has a larger Frobenius number.
Number largest_frobenius(const Region& region);

/// The kernels that can hold the region, fastest first; none if it is too large for a bitset.
std::vector<KernelKind> kernels_for(const Region& region);

/// Throws LimitReached if no kernel can hold the region.
std::unique_ptr<KernelSweep> make_sweep(const Region& region, MemoryAccount& memory,
                                        const SweepMethod& method = {});

}  // namespace sylver
