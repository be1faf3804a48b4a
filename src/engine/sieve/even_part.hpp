// A position with an odd member is a cell (E, I, r). Its even members are 2E, for a numerical semigroup E,
// the even part; its odd members are 2(r + I) + 1, for a shape I and a row r. The odd winning moves of the
// even position 2E are the rows in which the shape E is P.
//
// What is proved of a part is small, and is kept for good. Its cells are large, and only its parents read
// them. So they may be packed or forgotten (part_cache.hpp), and computed again if need be.
#pragma once

#include <memory>
#include <mutex>
#include <optional>

#include "engine/sieve/row_store.hpp"
#include "engine/sieve/shape_tree.hpp"

namespace sylver {

struct Period {
  /// The rows from `start` on repeat after `length` rows, with no winner among them.
  Row length = 0;
  Row start = 0;
  /// The repeat was seen once this many rows were done.
  Row proved_at = 0;

  bool operator==(const Period&) const = default;
};

/// The last F(E) rows before `row`, row by row: all of its own past that an even part's future depends on.
struct Window {
  Row row = 0;
  std::vector<Word> cells;
};

/// The cells of a part, ready for use.
struct PartCells {
  /// With no rows yet. Throws LimitReached.
  PartCells(const Gaps& gaps, MemoryAccount& memory);

  Reservation reservation;
  ShapeTree shapes;
  RowStore rows;
  /// Earlier states, one of which may come again.
  std::vector<Window> windows;
  /// Once one has.
  Cycle cycle;
};

/// How far the cells of a part go, wherever they are.
struct Extent {
  BlockIndex computed = 0;
  /// These blocks would have to be computed again.
  BlockIndex dropped_begin = 0;
  BlockIndex dropped_end = 0;
  /// The rows that have been examined for a period, and the period whose cycle the cells have.
  Row examined = 0;
  std::optional<Period> period{};

  bool has_dropped(BlockIndex begin, BlockIndex end) const {
    return std::max(begin, dropped_begin) < std::min(end, dropped_end);
  }
  bool operator==(const Extent&) const = default;
};

struct EvenPart {
  struct Child {
    /// The move is twice this.
    int gap;
    EvenPart* part;
  };

  explicit EvenPart(Gaps its_gaps)
      : gaps(std::move(its_gaps)), frobenius(std::max(gaps.highest(), 0)), genus(gaps.count()) {}

  /// Beyond F(E) rows after a winner, every cell can move to it. From this row on all are N.
  Row end_of_life() const { return winners.empty() ? kNoRow : winners.front() + frobenius + 1; }
  /// No row from this one on can show anything new.
  Row proved_from() const { return period ? period->start : end_of_life(); }
  /// From this row on, the cells are known without computing them.
  Row settled_from() const { return extent.period ? extent.period->start : end_of_life(); }
  bool is_finished() const { return extent.computed >= blocks_for(settled_from()); }

  /// The P-cells of a block that is computed or settled; null if there are none. May use `scratch`. The part
  /// must be pinned, unless it has died before the block.
  const Word* block(BlockIndex index, Block& scratch) const {
    if (index * kBlockRows < settled_from()) return cells->rows.block(index).data();
    if (!extent.period) return nullptr;
    cells->cycle.read(index * kBlockRows, scratch);
    return scratch.data();
  }

  Gaps gaps;
  /// 0 for the naturals.
  int frobenius;
  int genus;
  std::vector<Child> children;
  /// 0 until it is first sieved.
  std::size_t shape_count = 0;

  // What is proved.
  Row searched = 0;
  std::vector<Row> winners;
  std::optional<Period> period;

  Extent extent;
  /// Null unless they are loaded.
  std::unique_ptr<PartCells> cells;

  /// For the PartCache.
  struct Keeping {
    std::mutex mutex;
    std::atomic<int> pins = 0;
    bool is_changing = false;
    /// Either may have the cells as they are now.
    std::vector<Word> packed;
    bool is_saved = false;
    /// Its cells came from the latest planes, which would have to be run again for them.
    bool is_handed_over = false;
    std::uint64_t loaded_bytes = 0;
    std::uint64_t last_used = 0;
  } keeping;

  /// For the Stretch at hand.
  struct Use {
    /// The blocks that are read of it, if `begin` is not kNoRow, and in any case how far it must be sieved.
    BlockIndex begin = kNoRow;
    BlockIndex end = 0;
    /// Whether a question reads its cells afterwards.
    bool is_asked = false;
    std::optional<std::uint32_t> task;
    /// The tasks of its parents, ascending.
    std::vector<std::uint32_t> readers;
  } use;
};

inline std::vector<Gaps> gaps_of_all(std::span<EvenPart* const> parts) {
  std::vector<Gaps> gaps;
  for (const EvenPart* part : parts) gaps.push_back(part->gaps);
  return gaps;
}

}  // namespace sylver
