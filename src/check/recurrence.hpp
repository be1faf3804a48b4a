// The recurrence of docs/internals/checker.md, which finds V(E, I, r) for many parts E at once.
//
// The even moves of a cell keep its shape, so they are followed in words that have a bit for each shape. Its
// odd moves keep its part, so they are followed in words that have a bit, or lane, for each part. Between the
// two, the bits are transposed.
#pragma once

#include "shape_tables.hpp"

namespace check {

// V, with a bit for each shape, of all parts in their last few rows. The parts are numbered by their places.
class Outcomes {
 public:
  Outcomes() = default;
  Outcomes(Number parts, Number blocks, Number rows_kept)
      : parts_(parts), blocks_(blocks), rows_kept_(rows_kept) {
    words_.resize(size_product(size_product(parts, blocks), rows_kept * block_words));
  }

  // One block of shapes of the part at place 0. The other parts follow, block_words apart.
  Word* of(Number row, Number block) {
    return &words_[(row % rows_kept_ * blocks_ + block) * parts_ * block_words];
  }
  Bits& words() { return words_; }

 private:
  Number parts_ = 0, blocks_ = 0, rows_kept_ = 1;
  Bits words_;
};

// An even part. In step t it computes its row t - lag.
struct Lane {
  struct Child {
    Number gap, place, rows;
  };

  Number place, lag, rows;
  Vector<Child> children{};  // By descending rows. Beyond its rows, a child has no P-cell.

  bool runs_in(Number step) const { return step - lag >= 1 && step - lag < rows; }
};

// A batch has one word of lanes, or this many, which fill a register of AVX2.
inline constexpr Number wide_batch_words = 4;

// Parts that are computed together. None may need the outcomes that another finds in the same step.
struct Batch {
  Vector<Lane> lanes;
  Number words;
  Number level;      // It needs, of the same step, only the batches of lower levels.
  Number last_step;  // Of any lane.
  // For each y from 0 to the root's F, `words` words: the lanes whose part contains y, and none for y = 0.
  Bits containing;
};

// Computes one step of a batch for one block of shapes. `entries` has batch.words words for each Entry. It
// must hold the past entries, and those of the earlier blocks; `outcomes` the children's block.
void compute_block(const ShapeTables& tables, const Batch& batch, Number step, Number block,
                   Outcomes& outcomes, Word* entries);

}  // namespace check
