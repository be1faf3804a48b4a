// The sieve: decides every odd move of an even position and of all even positions above it, at one bit a
// position. even_part.hpp has the terms. A part is sieved as soon as its children are, so many run in
// parallel.
//
// A sieve grows on demand, and serves any number of questions: parts are sieved only when, and only as far
// as, a question needs them. stretch.hpp plans that, and part_cache.hpp keeps it within the memory.
#pragma once

#include <shared_mutex>

#include "engine/sieve/part_cache.hpp"

namespace sylver {

/// The same on any number of threads and any instruction set, as long as no cells are forgotten.
struct SieveCounts {
  /// The shapes of a part count once for each making of its tables of moves, and once for each block of rows.
  std::uint64_t shapes_tabled = 0;
  std::uint64_t shape_blocks = 0;

  bool operator==(const SieveCounts&) const = default;
};

class Sieve {
 public:
  /// Where the memory has a shelf, it takes over the parts that are there, and saves when that is due.
  Sieve(const SearchContext& context, bool portable) : cache_(context.memory), portable_(portable) {}

  /// The part for a numerical semigroup, registered with all that contain it. Throws LimitReached.
  EvenPart& part(const Position& even_part, const Budget& budget);

  /// Sieves a bounded stretch of rows toward the demands, or returns false if they are met. After an
  /// exception the sieve is still sound, and has lost only unfinished blocks.
  bool step(const std::vector<Demand>& demands, const Budget& budget);

  /// Whether a finite position is P. Its odd members may be large.
  bool is_p(const Position& position, const Budget& budget);
  /// Of a finite N-position.
  Number least_winning_move(const Position& position, const Budget& budget);
  /// All winning moves of a finite position, ascending.
  std::vector<Number> winning_moves(const Position& position, const Budget& budget);

  /// Not during a step.
  void save() { cache_.save(); }
  const PartCache& cache() const { return cache_; }
  SieveCounts counts() const { return {shapes_tabled_, shape_blocks_}; }

 private:
  EvenPart& add(const Gaps& gaps, const Budget& budget);
  void run(Stretch& stretch, const Budget& budget);
  void run_task(Stretch::Task task, BlockIndex cursor, const Budget& budget);
  void extend(const Stretch::Task& task, BlockIndex cursor, const Budget& budget);
  void add_blocks(EvenPart& part, BlockIndex end, const Budget& budget);

  PartCache cache_;
  bool portable_;
  /// A task that finds too little memory beside the others waits to run alone. The gate holds new ones back
  /// meanwhile.
  std::shared_mutex running_;
  std::mutex gate_;
  std::atomic<std::uint64_t> shapes_tabled_ = 0;
  std::atomic<std::uint64_t> shape_blocks_ = 0;
};

/// Whether the moves of an infinite position are left to the sieve.
inline bool uses_sieve(const Position& position, Engine engine) {
  return position.gcd() == 2 && (engine == Engine::automatic || engine == Engine::sieve);
}

/// Whether no sieve holds the even part of a finite position. It is told without making that, which is slow.
inline bool is_too_wide_for_sieve(const Position& position) {
  return position.multiplicity() > 2 * kLargestEvenMultiplicity;
}

/// Of a finite position.
Number least_odd_member(const Position& position);

/// The numbers whose doubles are members of `position`, which has gcd 1 or 2.
Position even_part_of(const Position& position);

/// Whether a sieve can hold the shapes of this numerical semigroup.
inline bool fits_sieve(const Position& even_part) {
  return even_part.multiplicity() <= kLargestEvenMultiplicity &&
         even_part.frobenius().value_or(kLargestNumber) <= kLargestEvenFrobenius;
}

}  // namespace sylver
