// A tile is one block of shapes, for one batch of parts, in one row. Nearly all the time of the planes is
// spent on tiles, and none of it on a branch that depends on a cell.
#pragma once

#include "base/machine/instruction_choice.hpp"
#include "engine/planes/even_lines.hpp"
#include "engine/planes/odd_lines.hpp"

namespace sylver::plane {

/// What all tiles of a batch have in common, in one row.
struct BatchRow {
  struct Watch {
    std::size_t lane;
    /// Takes a bit for each shape, in whole blocks.
    Word* outcomes;
  };

  const Batch* batch = nullptr;
  const EvenLines::OfBatch* even = nullptr;
  /// By lag, the entries that this row reads, or null if they are all 0; and those that it writes.
  std::array<const Word*, kLargestEvenMultiplicity + 1> in{};
  std::array<Word*, kLargestEvenMultiplicity + 1> out{};
  std::vector<Watch> watches{};
  /// The lanes in which the row wins: those in which the last shape is P.
  std::array<Word, kChunkWords> winners{};
};

struct Tile {
  const OddLines& lines;
  ShapeIndex last_shape;
  Row row;
  std::size_t block;
  BatchRow& own;
  /// kChunkWords for each slot: of the even lines, for one chunk of the block after the other; and of the
  /// odd.
  std::span<Word> even_slots;
  Word* odd_slots;
};

/// The even lines of all earlier batches are in their slots, and the batch has done all earlier blocks.
void sieve_tile(const Tile& tile, VectorWidth width);

/// Moves a chunk of entries from the lanes of one level to those of a later one, which has no others.
/// `entries` is their number in all, and each level has them batch by batch.
void regroup_chunk(const Level& from, const Word* source, const Level& to, Word* target, std::size_t entries,
                   std::size_t chunk, VectorWidth width);

}  // namespace sylver::plane
