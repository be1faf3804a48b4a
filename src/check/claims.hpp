// The claims, each of which follows from earlier ones by a rule, and the statement that they prove.
#pragma once

#include "even_part.hpp"
#include "members.hpp"
#include "theorems.hpp"

namespace check {

enum class Outcome : std::uint8_t { p = 1, n = 2 };

struct Claim {
  Position position;
  Outcome outcome;

  bool operator==(const Claim&) const = default;
};

std::ostream& operator<<(std::ostream& out, const Claim& claim);

struct Conclusion {
  Vector<Claim> proved;
  Theorems theorems;

  const Claim& statement() const { return proved.back(); }
};

Conclusion check_claims(const Proof& proof, const Members& members, const EvenParts& parts);

// Has the replay keep the outcomes that the claims on cells will read.
void watch_cells(const ClaimTable& claims, EvenParts& parts);

}  // namespace check
