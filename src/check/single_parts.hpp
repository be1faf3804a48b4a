// The replay of one part at a time, on its own shapes, by the lemma of cells as it stands. It is for proofs
// whose parts have few shapes in common, as those of a high multiplicity do. There, nearly all triples of a
// round would be no cells.
#pragma once

#include "checkpoint.hpp"
#include "even_part.hpp"
#include "shapes.hpp"

namespace check {

class SingleParts {
 public:
  SingleParts(EvenParts& parts, int threads);
  // Whether it is estimated to cost less, in the units of Round::cost.
  bool costs_less_than(double cost) const;

  // A step replays the parts of one genus, and fills their records.
  Number steps_done() const { return steps_done_; }
  Number steps() const { return parts_.back().genus() + 1; }
  void step();
  // All that later steps need.
  void transfer(const Transfer& transfer);

 private:
  // One bit for each cell of a part. A word holds 64 rows of one shape.
  struct CellBits {
    Number shapes;
    Bits words;

    CellBits(Number shape_count, Number rows)
        : shapes(shape_count), words(size_product(shapes, ceiling(rows, 64))) {}
    Word& word(Number shape, std::size_t row) { return words[row / 64 * shapes + shape]; }
    Word word(Number shape, std::size_t row) const { return words[row / 64 * shapes + shape]; }
    bool get(Number shape, std::size_t row) const { return (word(shape, row) >> (row % 64) & 1) != 0; }
    void set(Number shape, std::size_t row) { word(shape, row) |= Word{1} << (row % 64); }
  };

  struct Cells {
    ShapeList shapes;
    Index index;
    Number count;  // Of the shapes.
    CellBits is_p;

    Cells(const EvenPart& part, Number rows);
    Number find(BitsView shape) const;
  };

  void replay(EvenPart& part);
  CellBits consult_children(const EvenPart& part, Cells& cells) const;
  void follow_odd_moves(const EvenPart& part, const CellBits& decided, Cells& cells) const;

  Vector<EvenPart>& parts_;
  int threads_;
  Number steps_done_ = 0;
  // For each part: the rows that are computed, the largest genus of a parent, and its cells until that genus.
  Vector<Number> rows_, last_use_;
  Vector<std::unique_ptr<Cells>> cells_;
};

}  // namespace check
