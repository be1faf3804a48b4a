// The even parts of a proof: their listing, what the replay finds of each, and whether that settles them.
#pragma once

#include <map>

#include "position.hpp"
#include "proof.hpp"

namespace check {

class EvenParts;

// Of a finite position.
Position even_part_of_cell(const Position& position);
Number row_of(const Position& cell);

class EvenPart {
 public:
  // For some shapes I, the set of the rows r in which the cell (E, I, r) is P.
  using Record = std::map<Bits, Bits, SetOrder, Charged<std::pair<const Bits, Bits>>>;

  // Takes a row of the table, and finds its children among the earlier parts.
  EvenPart(Position position, const EvenPartTable& table, Number row, const EvenParts& earlier);

  const Position& position() const { return position_; }
  // Its row of the table.
  Number number() const { return number_; }
  // E as a set, which has every number beyond its words.
  const Bits& members() const { return members_; }
  const Vector<Number>& gaps() const { return gaps_; }
  // One for each gap.
  const Vector<const EvenPart*>& children() const { return children_; }
  Number genus() const { return std::ssize(gaps_); }
  Number frobenius() const { return frobenius_; }
  Number rows() const { return rows_; }
  bool is_periodic() const { return period_ > 0; }

  // The replay keeps no outcome but those in the record. That has the shape E, every shape if the part is
  // periodic, and the shape of each finite position that is watched.
  // Gives the set of its shape's P-rows, which the replay fills.
  const Bits& watch(const Position& cell) { return watch_shape(shape_of(cell)); }
  Record& record() { return record_; }

  // After the replay, and children first: checks that they had enough rows, and checks the period.
  void check_settling();

  // The rest is known only after that.
  bool has_winner() const { return winner_ > 0; }
  bool is_settled() const { return is_periodic() || (has_winner() && rows_ >= settled_from()); }
  Number settled_from() const { return is_periodic() ? period_start_ : winner_ + frobenius_ + 1; }
  // As the file states it, or 1 for a part that dies.
  Number period() const { return std::max<Number>(period_, 1); }
  // Whether the odd move 2 row + 1 wins 2E. The row must be replayed or settled.
  bool is_winner(Number row) const { return is_p_in(record_.at(members_), row); }
  // Whether a watched position is P.
  bool is_p(const Position& cell) const;
  // The same for the shape that watch() gave `p_rows` for, in any row.
  bool is_p(const Bits& p_rows, Number row) const;
  // Whether every row from `start` on equals the one `period` later. The part must be periodic.
  bool repeats(Number period, Number start) const;
  Number least_period() const;

 private:
  Bits shape_of(const Position& cell) const;
  const Bits& watch_shape(BitsView shape);
  bool is_p_in(const Bits& p_rows, Number row) const;
  bool are_equal(Number row, Number other) const;
  void check_period() const;

  Position position_;
  Number number_, rows_, period_, period_start_;
  Bits members_;
  Vector<Number> gaps_;
  Number frobenius_ = 0;  // F, which is 0 for ℕ.
  Vector<const EvenPart*> children_;
  Record record_;
  Number winner_ = 0;  // The least, or 0: row 0 is never one.
};

class EvenParts {
 public:
  // Checks the listing.
  explicit EvenParts(const EvenPartTable& table);
  EvenParts(const EvenParts&) = delete;
  EvenParts& operator=(const EvenParts&) = delete;

  // By ascending genus, so children come before their parents.
  Vector<EvenPart>& listed() { return listed_; }
  const Vector<EvenPart>& listed() const { return listed_; }
  // Null if it is not listed.
  EvenPart* find(const Position& position);
  const EvenPart* find(const Position& position) const;

  void check_settling();

 private:
  Vector<EvenPart> listed_;
  std::map<Position, Number, std::less<>, Charged<std::pair<const Position, Number>>> numbers_;
};

}  // namespace check
