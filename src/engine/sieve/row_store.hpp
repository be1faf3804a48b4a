// The P-cells of one even part, in blocks of 64 rows: bit r of word s says whether shape s is P in row r.
//
//   blocks   0 .......... kept      recent_begin .... computed         period start .....
//            [ kept for good ]  (dropped)  [ the latest ]              [ read from the cycle ]
//
// Memory does not grow with the rows.
// Dropped blocks can be computed again, after rewind(). A part that planes have handed over has only the
// latest.
#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "engine/planes/root_shapes.hpp"
#include "engine/sieve/packed_block.hpp"

namespace sylver {

using BlockIndex = std::int64_t;

inline constexpr Row kBlockRows = kWordBits;
inline constexpr Row kNoRow = INT64_MAX / 4;

/// The number of blocks that hold the rows below `rows`.
inline BlockIndex blocks_for(Row rows) { return (rows + kBlockRows - 1) / kBlockRows; }

/// Rows that repeat for ever.
struct Cycle {
  /// Consecutive blocks from row `origin`, covering a period and 64 rows more.
  std::vector<Block> blocks;
  Row origin = 0;
  Row period = 1;

  /// The 64 rows from `row`, as the repetition has them.
  void read(Row row, Block& out) const;
};

class RowStore {
 public:
  RowStore(std::size_t shapes, int frobenius, Reservation& reservation);

  /// The next block to compute.
  BlockIndex computed() const {
    return recent_.empty() ? std::ssize(kept_) : recent_begin_ + std::ssize(recent_);
  }
  BlockIndex kept_blocks() const { return kept_limit_; }
  /// The blocks from kept_blocks() up to this one have been dropped.
  BlockIndex dropped_end() const { return recent_.empty() ? kept_limit_ : recent_begin_; }

  const Block& block(BlockIndex index) const;
  void append(Block block);
  void remove_last();
  /// For a store that is read back or handed over, in ascending order. Blocks that are left out count as
  /// dropped.
  void restore(BlockIndex index, Block block);
  /// Keeps enough to go on from `index`, or from computed() if that is less.
  void drop_before(BlockIndex index);
  void rewind();

  static std::size_t block_bytes(std::size_t shapes) { return shapes * sizeof(Word) + kAllocatorBytes; }
  std::size_t block_bytes() const { return block_bytes_; }

 private:
  static constexpr std::size_t kAllocatorBytes = 40;

  Reservation* reservation_;
  std::size_t block_bytes_;
  BlockIndex window_;
  BlockIndex most_kept_;
  BlockIndex kept_limit_;
  std::vector<Block> kept_;
  BlockIndex recent_begin_;
  std::deque<Block> recent_;
};

}  // namespace sylver
