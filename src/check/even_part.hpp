// The replay of the cells (E, I, r): the positions with even members 2E and odd members 2(r + I) + 1.
#pragma once

#include <map>
#include <set>

#include "position.hpp"
#include "proof.hpp"

namespace check {

// The number of a shape I among those of its even part. E itself is shape 0.
using Shape = std::int32_t;

// Sets of equally many words, one after another. Every number beyond the words is in each set.
struct ShapeList {
  Number width = 1;
  Bits words;

  Number size() const { return std::ssize(words) / width; }
  BitsView operator[](Number shape) const { return BitsView(words).subspan(shape * width, width); }
};

// One bit for each cell. A word holds a block of 64 rows of one shape.
struct CellBits {
  Number shapes = 0;
  Bits words;

  CellBits() = default;
  CellBits(Number shape_count, Number blocks) : shapes(shape_count), words(size_product(shapes, blocks)) {}
  Word& block(Shape shape, std::size_t row) { return words[row / 64 * shapes + shape]; }
  Word block(Shape shape, std::size_t row) const { return words[row / 64 * shapes + shape]; }
  bool get(Shape shape, std::size_t row) const { return (block(shape, row) >> (row % 64) & 1) != 0; }
  void set(Shape shape, std::size_t row) { block(shape, row) |= Word{1} << (row % 64); }
};

class EvenPart;
using EvenParts = std::map<Position, EvenPart>;

class EvenPart {
 public:
  // Takes a row of the table, and finds its children among the earlier parts.
  EvenPart(const Position& position, const EvenPartTable& table, Number row, const EvenParts& earlier);
  // Finds every outcome, and checks the period. The children must have been replayed.
  void replay();

  // Gives back the memory of its cells. What they showed of a winner and a period stays.
  void forget_cells();

  const Vector<const EvenPart*>& children() const { return children_; }
  const Position& position() const { return position_; }
  const Vector<Number>& gaps() const { return gaps_; }
  Number genus() const { return std::ssize(gaps_); }
  bool is_replayed() const { return replayed_; }
  bool is_periodic() const { return period_ > 0; }
  bool has_winner() const { return winner_ > 0; }
  bool is_settled() const { return is_periodic() || dies(); }
  Number rows() const { return rows_; }
  // Whether the odd move 2 row + 1 wins 2E. The row must be replayed or settled.
  bool is_winner(Number row) const { return (outcomes_from(0, row) & 1) != 0; }
  // Whether every row from `start` on equals the one `period` later. The part must be periodic.
  bool repeats(Number period, Number start) const;
  Number least_period() const;
  // Whether a finite position, with this even part and in this row, is P.
  bool is_p(const Semigroup& position, Number row) const;

 private:
  struct OddMoves;

  void list_shapes();
  Shape find(BitsView shape) const;
  void consult_children(CellBits& decided);
  OddMoves list_odd_moves() const;
  void replay_rows(const CellBits& decided, const OddMoves& moves);
  void check_period();

  bool dies() const { return winner_ > 0 && rows_ >= winner_ + frobenius_ + 1; }
  Number settled_from() const { return is_periodic() ? period_start_ : winner_ + frobenius_ + 1; }
  Word outcomes_from(Shape shape, Number row) const;

  Position position_;
  Number rows_, period_, period_start_;
  Vector<Number> gaps_;
  Number frobenius_ = 0;              // F, which is 0 for ℕ.
  Vector<const EvenPart*> children_;  // One for each gap.
  ShapeList shapes_;
  Index index_;
  CellBits is_p_;
  Number winner_ = 0;  // The least, or 0: row 0 is never one.
  bool replayed_ = false;
};

// Checks and replays the whole table. A part keeps its cells until its last parent is replayed, or for good
// if it is `asked`.
EvenParts replay_even_parts(const EvenPartTable& table, const std::set<Position>& asked, int threads);

}  // namespace check
