// The tables of a proof, as the file gives them. Only their lengths and offsets have been checked.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "bits.hpp"

namespace check {

template <class T>
struct ListColumn {
  Vector<Number> offsets;
  Vector<T> values;

  Number size() const { return std::ssize(offsets) - 1; }
  std::span<const T> operator[](Number row) const {
    return {values.data() + offsets[row], values.data() + offsets[row + 1]};
  }
};

struct StatementTable {
  ListColumn<Number> position;
  Vector<Number> outcome;
  // The proof of a table has any number of rows, and winning moves for each.
  bool is_of_table = false;
  ListColumn<Number> winning_moves;
};

struct AssertionTable {
  ListColumn<Number> position, premises;
  Vector<Number> rule, move;
  // From version 3 on.
  bool allows_stealing = false;
};

struct MemberTable {
  ListColumn<Word> gaps;
  ListColumn<Number> replies;
};

struct EvenPartTable {
  ListColumn<Number> position;
  Vector<Number> rows, period, period_start;
};

// What is stated of one n, or of one residue of n. A move is moves_n times n, plus moves_plus.
struct CaseTable {
  Vector<Number> index, outcome, moves_complete;
  ListColumn<Number> moves_n, moves_plus;  // The exceptions have only the second.
};

struct FamilyTables {
  Vector<Number> n, plus;
  Number period = 0, from = 0;
  CaseTable exceptions, residues;
};

struct Proof {
  StatementTable statement;
  AssertionTable assertions;
  MemberTable members;
  EvenPartTable even_parts;
  std::optional<FamilyTables> family;
};

Proof read_proof(const std::string& path);

}  // namespace check
