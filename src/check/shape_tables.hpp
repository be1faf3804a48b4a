// What the recurrence needs to know of each shape of a root T. It is the same in every row, and for every
// even part that contains T. The names are those of "The recurrence" in docs/internals/checker.md.
#pragma once

#include "shapes.hpp"

namespace check {

// While a row is computed, each shape has m + 2 entries, for the multiplicity m of T. They lie in sections,
// each with one entry for every shape:
//
//   | R_0 | R_1 | ... | R_(m-1) | V | R_0 of d rows ago, for the least positive member d of the shape |
using Entry = std::int32_t;

// The entries that a shape reads for one residue class c.
struct Reads {
  Entry next;           // The bit of the next cell on the odd line c.
  std::int32_t excess;  // y_c, or 0 if that is not positive.
  Entry same;           // V of the next cell on the line j_c: the same position, in a part that contains y_c.
};

// Sets of shapes are handled in blocks, each a cache line with one bit for a shape.
inline constexpr Number block_words = 8;
inline constexpr Number block_shapes = 64 * block_words;

class ShapeTables {
 public:
  explicit ShapeTables(BitsView root);

  Number multiplicity() const { return multiplicity_; }
  Number frobenius() const { return frobenius_; }
  Number shape_count() const { return shape_count_; }
  Number block_count() const { return ceiling(shape_count_, block_shapes); }
  // The number of a shape, which may be that of any semigroup that contains T.
  Number find(BitsView shape) const;
  // How many shapes have a least positive member below d, for 1 <= d <= m + 1. These come first.
  Number shapes_below(Number d) const { return shapes_below_[d]; }

  Number entry_count() const { return (multiplicity_ + 2) * shape_count_; }
  Entry line_entry(Number line, Number shape) const { return line * shape_count_ + shape; }
  Entry outcome_entry(Number shape) const { return line_entry(multiplicity_, shape); }
  Entry past_entry(Number shape) const { return line_entry(multiplicity_ + 1, shape); }
  // Those of the classes from 0 to m - 1.
  const Reads* reads_of(Number shape) const { return &reads_[shape * multiplicity_]; }

  // The shapes I of a block for which I + I contains `sum`, which is at most F.
  const Word* with_sum(Number block, Number sum) const { return &sums_[sum_place(block, sum)]; }

 private:
  // All negative sums share one empty set.
  Number sum_place(Number block, Number sum) const {
    return (block * (frobenius_ + 2) + std::max<Number>(sum + 1, 0)) * block_words;
  }
  void list_reads(BitsView root);
  void list_sums();

  ShapeList shapes_;
  Index index_;
  Number shape_count_, multiplicity_, frobenius_ = 0;
  Vector<Number> shapes_below_;
  Vector<Reads> reads_;
  Bits sums_;
};

}  // namespace check
