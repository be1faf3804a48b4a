// A family of positions in n, and what its proof states of each n. docs/internals/families.md has the terms.
#pragma once

#include "assertions.hpp"

namespace check {

// The number a n + c.
struct Term {
  Number a = 0, c = 0;

  Number at(Number n) const { return a * n + c; }
  bool operator==(const Term&) const = default;
  bool operator<(const Term& other) const { return a != other.a ? a < other.a : c < other.c; }
};

std::ostream& operator<<(std::ostream& out, const Term& term);

// What is stated or found of one n.
struct Finding {
  Outcome outcome;
  Vector<Term> moves;  // They win. Ascending.
  bool is_complete;    // No other move does.
};

class Family {
 public:
  // Checks the form of the tables.
  explicit Family(const FamilyTables& tables);

  const Position& fixed() const { return fixed_; }
  // Ascending.
  const Vector<Term>& varying() const { return varying_; }
  Number first() const { return first_; }
  // The least large n.
  Number large() const { return large_; }
  Number modulus() const { return modulus_; }
  // |ad - bc| for the family {an+c, bn+d}, and 0 for any other.
  Number resultant() const;
  Position at(Number n) const;
  // The varying numbers that are no members of the fixed part at a large n.
  Vector<Term> left_at(Number n) const;

  Number period() const { return tables_.period; }
  Number from() const { return tables_.from; }
  Finding stated(Number n) const;

  // The statement in words, with every case if `wants_list`.
  void write(std::ostream& out, bool wants_list) const;

 private:
  void find_large_n();

  const FamilyTables& tables_;
  Position fixed_;
  Vector<Term> varying_;
  Number first_ = 1, large_ = 1, modulus_ = 1;
};

}  // namespace check
