// Takes all batches through a row, within the memory at hand.
//
// It goes block by block, and through all batches for each block, so that the block's even lines stay in the
// cache. Threads follow one another, each on a block of its own and at least a batch behind the one before.
// Where the blocks are too few to keep them all busy, they go straight on into the next rows.
//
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
  using Prepare = std::function<void(int ahead, std::size_t batch, BatchRow& row)>;
  /// The parts in which a row wins, with any that have left but still have a lane.
  using Winners = std::vector<PartIndex>;

  /// The drawer may be null.
  RowPass(const RootShapes& shapes, const OddLines& lines, Sheets& sheets, MemoryAccount& memory,
          Drawer* drawer, VectorWidth width)
      : shapes_(shapes), lines_(lines), sheets_(sheets), memory_(memory), drawer_(drawer), width_(width) {}

  /// Computes `row`, and up to `most_rows` in all. Throws SheetsLost, LimitReached and Stopped.
  std::vector<Winners> run(Row row, int most_rows, const std::shared_ptr<const Layout>& layout,
                           std::size_t even_slots, const Prepare& prepare, const Budget& budget);
  /// How many rows the threads would like, at most.
  int rows_to_overlap(Row rows_in_sight) const;
  /// Makes the first of the computed rows final. Those that are not may be run again.
  void finish_row();

 private:
  /// Sizes are in words.
  struct Housing {
    int kept_lag = 0;
    std::vector<Band> bands{};
    /// Otherwise each thread has those of one block.
    bool holds_all_even_lines = false;
    std::size_t stage = 0;
    std::size_t slots = 0;
    /// More than one only with all lags kept, and one band.
    int rows = 1;

    bool has_even_file() const { return bands.size() > 1 && !holds_all_even_lines; }
  };

  Housing house(const Layout& layout, int most_rows) const;
  /// With as many rows as fit into half of the memory that nobody uses.
  Housing overlapped(Housing one_row, const Layout& layout, int most_rows) const;
  /// Its bands take at most `most_staged`, unless one level takes more.
  Housing housing(const Layout& layout, int kept_lag, std::size_t most_staged,
                  bool holds_all_even_lines) const;
  std::size_t words_of(const Housing& housing, const Layout& layout) const;
  void move_in(const Housing& housing, const std::shared_ptr<const Layout>& layout);
  std::vector<Winners> run_bands(Row row, const Housing& housing, const Prepare& prepare,
                                 const Budget& budget);
  /// `batches` has those of the band for each row.
  void run_band(Row row, std::span<std::vector<BatchRow>> batches, const Housing& housing, std::size_t band,
                const Budget& budget);
  std::size_t held() const { return sheets_.held() + stage_.size() + slots_.size(); }
  std::size_t unused_words() const {
    return (memory_.limit() - std::min(memory_.limit(), memory_.used())) / sizeof(Word);
  }
  std::size_t odd_slot_words() const { return lines_.slots() * kChunkWords; }

  const RootShapes& shapes_;
  const OddLines& lines_;
  Sheets& sheets_;
  MemoryAccount& memory_;
  Drawer* drawer_;
  VectorWidth width_;
  Pages stage_;
  /// The odd slots of each thread, and then the even ones.
  Pages slots_;
  bool uses_disk_ = false;
  Band first_band_{};
  /// Of one block, in this row.
  std::size_t even_slot_words_ = 0;
  std::shared_ptr<DrawerFile> even_file_;
  std::vector<Word> even_checksums_;
};

}  // namespace sylver::plane
