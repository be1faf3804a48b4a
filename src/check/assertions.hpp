// The assertions, each of which follows from earlier ones by a rule, and the statement that they prove.
#pragma once

#include "even_part.hpp"
#include "members.hpp"
#include "theorems.hpp"

namespace check {

enum class Outcome : std::uint8_t { p = 1, n = 2 };

struct Assertion {
  Position position;
  Outcome outcome;

  bool operator==(const Assertion&) const = default;
};

std::ostream& operator<<(std::ostream& out, const Assertion& assertion);

struct Conclusion {
  Vector<Assertion> proved;
  Theorems theorems;

  const Assertion& statement() const { return proved.back(); }
};

Conclusion check_assertions(const Proof& proof, const Members& members, const EvenParts& parts);

// Has the replay keep the outcomes that the assertions on cells will read.
void watch_cells(const AssertionTable& assertions, EvenParts& parts);

}  // namespace check
