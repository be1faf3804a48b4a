// Takes all batches through one row, within the memory at hand.
//
// It goes block by block, and through all batches for each block, so that the block's even lines stay in the
// cache. Threads follow one another, each on a block of its own and at least a batch behind the one before.
// The less memory there is, the more of these steps it takes:
//
// 1. The sheets of the larger lags go to the disk. Two planes are then in memory, for reading and writing.
// 2. The levels are cut into bands, which take turns. That keeps the even lines of all blocks, under one
// plane.
// 3. The even lines wait on the disk between bands. One level is then all that has to fit.
#pragma once

#include "engine/planes/sheets.hpp"

namespace sylver::plane {

class RowPass {
 public:
  /// Gives a batch its even lines and its watches.
  using Prepare = std::function<void(std::size_t batch, BatchRow& row)>;

  /// The drawer may be null.
  RowPass(const RootShapes& shapes, const OddLines& lines, Sheets& sheets, MemoryAccount& memory,
          Drawer* drawer, VectorWidth width)
      : shapes_(shapes), lines_(lines), sheets_(sheets), memory_(memory), drawer_(drawer), width_(width) {}

  /// Returns the parts in which the row wins, with any that have left but still have a lane. Throws
  /// SheetsLost, LimitReached and Stopped, and then the row may be run again.
  std::vector<PartIndex> run(Row row, const std::shared_ptr<const Layout>& layout, std::size_t even_slots,
                             const Prepare& prepare, const Budget& budget);

 private:
  /// Sizes are in words.
  struct Housing {
    int kept_lag = 0;
    std::vector<Band> bands{};
    /// Otherwise each thread has those of one block.
    bool holds_all_even_lines = false;
    std::size_t stage = 0;
    std::size_t slots = 0;
  };

  Housing house(const Layout& layout) const;
  /// Its bands take at most `most_staged`, unless one level takes more.
  Housing housing(const Layout& layout, int kept_lag, std::size_t most_staged,
                  bool holds_all_even_lines) const;
  std::size_t words_of(const Housing& housing, const Layout& layout) const;
  void run_band(Row row, std::span<BatchRow> batches, const Housing& housing, std::size_t band,
                const Budget& budget);
  std::size_t odd_slot_words() const { return lines_.slots() * kChunkWords; }

  const RootShapes& shapes_;
  const OddLines& lines_;
  Sheets& sheets_;
  MemoryAccount& memory_;
  Drawer* drawer_;
  VectorWidth width_;
  std::unique_ptr<Pages> stage_;
  /// The odd slots of each thread, and then the even ones.
  std::unique_ptr<Pages> slots_;
  bool uses_disk_ = false;
  /// Of one block, in this row.
  std::size_t even_slot_words_ = 0;
  std::shared_ptr<DrawerFile> even_file_;
  std::vector<Word> even_checksums_;
};

}  // namespace sylver::plane
