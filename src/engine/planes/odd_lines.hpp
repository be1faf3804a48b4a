// The one table of odd moves, which serves every even part in every row. planes.hpp has the recurrence.
//
// Each shape has m + 1 values in a row: the bit of each odd line, and its outcome. The table is a programme
// that computes them, a block of shapes at a time, in a few thousand slots that stay in the cache. Values
// come into a block and leave it by lists of copies, one for each lag: the number of rows from the writing of
// a value to its reading. Lag 0 is for the later blocks of the same row. Only the bit of class 0 has a larger
// lag, which is the least positive member of its shape.
#pragma once

#include "engine/planes/root_shapes.hpp"
#include "engine/planes/slots.hpp"

namespace sylver::plane {

/// An even line is kept for this many shapes at a time, which is a cache line of bits.
inline constexpr std::size_t kChunkShapes = 512;
inline constexpr std::size_t kChunkWords = kChunkShapes / kWordBits;
inline constexpr std::size_t kChunksInBlock = 2;
inline constexpr std::size_t kBlockShapes = kChunksInBlock * kChunkShapes;

class OddLines {
 public:
  /// The step for one shape is four arrays of m numbers. All are multiplied by kScale, so that one more
  /// factor, which an address may have for free, turns them into bytes at any width.
  enum StepPart : std::uint8_t {
    /// The slots of the bits of the next cell on each line, and of this cell's own.
    kNextBits,
    kOwnBits,
    /// For c > 0: if the even part has this number, the shape is not closed under it, and the cell is the
    /// same
    /// position as another, whose outcome is in the slot kTwins[c]. kTwins[0] takes the cell's own outcome.
    kWitnesses,
    kTwins,
    kStepParts
  };
  static constexpr std::uint32_t kScale = sizeof(Word);

  struct Copy {
    /// Its place among the values of that lag, and its slot; both times kScale.
    std::uint32_t entry;
    std::uint32_t slot;
  };
  struct Block {
    /// By lag.
    std::vector<std::vector<Copy>> in;
    std::vector<std::vector<Copy>> out;
  };

  /// Throws LimitReached.
  OddLines(const RootShapes& shapes, const Budget& budget);

  int multiplicity() const { return multiplicity_; }
  const std::vector<Block>& blocks() const { return blocks_; }
  std::size_t slots() const { return slots_; }
  /// The number of values with this lag that are held at a time, in whole chunks.
  std::size_t entries(int lag) const { return entries_[lag]; }
  /// The steps from the first shape of a chunk on. Those past the last shape do nothing.
  const std::uint32_t* steps(std::size_t chunk) const { return &steps_[chunk * kChunkShapes * step_size()]; }
  std::size_t step_size() const { return std::size_t{kStepParts} * multiplicity_; }
  /// The shapes I of a chunk with `number` in I + I, for a number up to the root's Frobenius number.
  const Word* with_sum(std::size_t chunk, int number) const {
    return &sums_[(chunk * (frobenius_ + 1) + number) * kChunkWords];
  }

 private:
  class Builder;
  void mark_sums(const RootShapes& shapes, std::size_t shape);

  int multiplicity_;
  int frobenius_;
  Reservation reservation_;
  std::vector<Block> blocks_;
  std::size_t slots_ = 0;
  std::vector<std::size_t> entries_;
  std::vector<std::uint32_t> steps_;
  AlignedWords sums_;
};

}  // namespace sylver::plane
