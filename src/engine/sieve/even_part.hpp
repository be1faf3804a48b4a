// A position with an odd member is a cell (E, I, r). Its even members are 2E, for a numerical semigroup E,
// the even part; its odd members are 2(r + I) + 1, for a shape I and a row r. The odd winning moves of the
// even position 2E are the rows in which the shape E is P.
#pragma once

#include "engine/sieve/row_store.hpp"
#include "engine/sieve/shape_tree.hpp"

namespace sylver {

struct Period {
  /// The rows from `start` on repeat, with no winner among them.
  Row start = 0;
  /// The repeat was seen once this many rows were done.
  Row proved_at = 0;
  Cycle cycle;
};

/// The last F(E) rows before `row`, row by row: all of its own past that an even part's future depends on.
struct Window {
  Row row = 0;
  std::vector<Word> cells;
};

struct EvenPart {
  struct Child {
    /// The move is twice this.
    int gap;
    EvenPart* part;
  };

  Gaps gaps;
  /// 0 for the naturals.
  int frobenius = 0;
  int genus = 0;
  std::vector<Child> children{};

  /// Both are made when the part is first sieved.
  ShapeTree shapes{};
  std::optional<RowStore> rows{};

  // What is proved. It outlives the rows that showed it.
  Row searched = 0;
  std::vector<Row> winners{};
  std::optional<Period> period{};
  /// Earlier states, one of which may come again.
  std::vector<Window> windows{};
  /// Whether it is among the finished parts of a saved state.
  bool is_saved = false;

  /// Beyond F(E) rows after a winner, every cell can move to it. From this row on all are N.
  Row end_of_life() const { return winners.empty() ? kNoRow : winners.front() + frobenius + 1; }
  /// From this row on, the rows are known without computing them.
  Row settled_from() const { return period ? period->start : end_of_life(); }
  BlockIndex computed() const { return rows ? rows->computed() : 0; }

  /// The P-cells of a block that is stored or settled; null if there are none. May use `scratch`.
  const Word* block(BlockIndex index, Block& scratch) const {
    if (index * kBlockRows < settled_from()) return rows->block(index, scratch).data();
    if (!period) return nullptr;
    period->cycle.read(index * kBlockRows, scratch);
    return scratch.data();
  }
};

}  // namespace sylver
