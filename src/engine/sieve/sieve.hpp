// The sieve: decides every odd move of an even position and of all even positions above it, at one bit a
// position. even_part.hpp has the terms. It has two methods.
//
// Planes (engine/planes/) take the first rows of a large sieve, when thousands of parts live. Single parts
// serve small sieves, periods, and the last parts of large sieves. Each is sieved as soon as its children
// are: stretch.hpp plans that, and part_cache.hpp keeps it within the memory.
//
// A sieve grows on demand, and serves any number of questions: parts are sieved only when, and only as far
// as, a question needs them.
#pragma once

#include <set>
#include <shared_mutex>

#include "engine/sieve/cells.hpp"
#include "engine/sieve/plane_driver.hpp"
#include "engine/sieve/track.hpp"

namespace sylver {

struct SieveOptions {
  VectorWidth width = usable_vector_widths().back();
  SieveMethod method = SieveMethod::cheaper;
};

class Sieve {
 public:
  /// Where the memory has a shelf, it goes on from the checkpoints there, and saves when that is due.
  Sieve(const SearchContext& context, SieveOptions options);

  /// The part for a numerical semigroup, registered with all that contain it. Throws LimitReached.
  EvenPart& part(const Position& even_part, const Budget& budget);

  /// Sieves a bounded stretch of rows toward the demands, or returns false if they are met. After an
  /// exception the sieve is still sound, and has lost only unfinished rows.
  bool step(const std::vector<Demand>& demands, const Budget& budget);
  /// As PlaneDriver::name_answered().
  void name_answered(std::set<const EvenPart*> parts) { planes_.name_answered(std::move(parts)); }

  /// Names the finite positions that are asked about next, and whether their moves are. Planes pass each cell
  /// only once, so where they are the cheaper they find all of these now, and meet those of the `later`
  /// demands that would need the same planes again.
  void expect(std::span<const Position> positions, bool with_moves, const Budget& budget,
              const std::vector<Demand>& later = {});
  /// Whether a finite position is P. Its odd members may be large.
  bool is_p(const Position& position, const Budget& budget);
  /// Of a finite position, ascending.
  std::vector<Number> winning_moves(const Position& position, const Budget& budget, bool only_least = false);

  /// Reads each track up to the row `end`, or until it is settled. After an exception they keep what they
  /// have. Planes keep no cells, so this goes by single parts.
  void follow(std::span<Track> tracks, Row end, const Budget& budget);

  /// Not during a step.
  void save();
  /// Whether the first rows of a part are sieved, and later ones can go on from them.
  bool holds(const Gaps& even_part) const;
  /// Of the parts themselves, which is never given back.
  std::uint64_t graph_bytes() const { return cache_.graph_bytes(); }
  SieveCounts counts() const {
    return {shapes_tabled_, shape_blocks_, planes_.counts().plane_cells, planes_.counts().plane_steps};
  }

 private:
  EvenPart& add(const Gaps& gaps, const Budget& budget);
  bool seek_small_periods(const std::vector<Demand>& demands, const Budget& budget);

  /// As step(). It sieves nothing if `is_for_planes` says so of the stretch.
  bool step_single_parts(const std::vector<Demand>& demands, const Budget& budget,
                         const std::function<bool(const Stretch&)>& is_for_planes = {});
  void run(Stretch& stretch, const Budget& budget);
  void run_task(Stretch::Task task, BlockIndex cursor, const Budget& budget);
  void extend(const Stretch::Task& task, BlockIndex cursor, const Budget& budget);
  void add_blocks(EvenPart& part, BlockIndex end, const Budget& budget);

  Shelf* shelf_;
  SieveOptions options_;
  PartCache cache_;
  /// A task that finds too little memory beside the others waits to run alone. The gate holds new ones back
  /// meanwhile.
  std::shared_mutex running_;
  std::mutex gate_;
  std::atomic<std::uint64_t> shapes_tabled_ = 0;
  std::atomic<std::uint64_t> shape_blocks_ = 0;

  PlaneDriver planes_;
  /// How far small parts were searched for a period beside the planes.
  std::map<const EvenPart*, Row> sought_to_;
};

/// Whether the moves of an infinite position are left to the sieve.
inline bool uses_sieve(const Position& position, Engine engine) {
  return position.gcd() == 2 && (engine == Engine::automatic || engine == Engine::sieve);
}

}  // namespace sylver
