// Computes the rows of one even part, 64 at a time, from those of its even children.
//
// 1. Pull the even moves, a word of rows at a time, and transpose the result into marks by row.
// 2. Push the odd moves: in each row, from the largest shape down, a cell that is still unmarked is P, and
//    marks every cell that can move to it. Few cells are P, so this costs a few operations a cell.
#pragma once

#include <functional>

#include "engine/sieve/aliases.hpp"
#include "engine/sieve/even_part.hpp"
#include "engine/sieve/odd_moves.hpp"

namespace sylver {

class BlockSieve {
 public:
  /// Gets ready to go on where the part's stored rows end. It and its children are pinned, and they are ahead
  /// of it throughout.
  BlockSieve(EvenPart& part, bool portable, const Budget& budget);

  /// Computes the next block, and records any winner in the part.
  Block next_block();

  /// The cells of Window{row}, for a row after the first of the last block, up to the first of the next.
  std::span<const Word> window_before(Row row) const;

 private:
  struct EvenMove {
    const EvenPart* child;
    int gap;
    bool can_alias;
    std::vector<Shape> images;
  };

  void replay_window();
  void pull_even_moves();
  void pull_aliases(const EvenMove& move, const Word* child_cells);
  void push_row(int offset, Block& block);
  void push_cell(Shape shape, Word* marks) const;

  EvenPart& part_;
  bool portable_;
  ShapeSpace space_;
  /// Making these takes much more than keeping them, so the rest is reserved afterwards.
  OddMoves odd_moves_;
  Reservation reservation_;
  std::optional<Aliases> aliases_;
  std::vector<EvenMove> even_moves_;
  BlockIndex next_;

  // By row, with `space_.words` words to a row.
  /// The cells known to be N: this block, and F(E) rows after it.
  std::vector<Word> marks_;
  /// The P-cells: F(E) rows before this block, and this block.
  std::vector<Word> p_cells_;
  /// The aliases of P-cells in this block, which are P whatever their marks.
  std::vector<Word> p_aliases_;
  /// By shape.
  Block pulled_;
  Block scratch_;
};

}  // namespace sylver
