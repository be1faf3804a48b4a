// Takes the last living parts from planes to the sieve of single parts, which alone finds periods, and is far
// quicker for a few parts and very many rows.
//
// A single part goes on from its last F(E) rows, and planes keep no outcomes. So these are recorded as they
// go by, for each part that has no winner yet. Every other part dies before the recording ends.
#pragma once

#include "engine/planes/planes.hpp"
#include "engine/sieve/part_cache.hpp"

namespace sylver {

class HandOver {
 public:
  /// Whether it is time to start one.
  static bool is_due(const Planes& planes);

  HandOver(const Planes& planes, MemoryAccount& memory);

  /// Where the single parts take over: the first row of a block.
  Row end() const { return end_; }
  /// Sieves the next row of the planes, and records it.
  void sieve_row(Planes& planes, Row rows_in_sight, const Budget& budget);
  /// At the end. `parts` are those of the planes. Throws LimitReached.
  void give_cells(const Planes& planes, std::span<EvenPart* const> parts, PartCache& cache,
                  const Budget& budget);

 private:
  struct Record {
    PartIndex part;
    /// The shapes of the part that are P in each of its last F(E) rows.
    std::vector<std::vector<ShapeIndex>> p_shapes{};
  };
  std::unique_ptr<PartCells> cells_of(const Record& record, const RootShapes& shapes,
                                      const EvenPart& part) const;

  Row end_ = 0;
  std::vector<Record> records_;
  Reservation reservation_;
};

}  // namespace sylver
