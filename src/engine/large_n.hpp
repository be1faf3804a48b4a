// What becomes of a family such as {8,10,n} once n is large. docs/internals/families.md has the proofs.
//
// A varying number that the gcd of the fixed part divides is then a member of it, and drops out. Which do so
// depends only on the residue of n, and so does the method for what is left.
#pragma once

#include <algorithm>

#include "sylver/family.hpp"

namespace sylver {

/// No statement lists more exceptions, or more residues.
inline constexpr Number kMostListedCases = 1'000'000;

enum class LargeCase : std::uint8_t {
  /// Every varying number drops out.
  fixed_part,
  /// The fixed part has the gcd 2, and an odd number is left.
  cell,
  /// A theorem gives the outcome.
  theorem,
};

class LargeN {
 public:
  /// Throws InputError, with the reason, if some residue has no method, or too many n are not large.
  LargeN(const Family& family, bool theorems);

  /// The least large n.
  Number start() const { return start_; }
  Number modulus() const { return std::ssize(cases_); }
  LargeCase case_of(Number n) const { return cases_[n % modulus()]; }
  bool has_cells() const { return std::ranges::count(cases_, LargeCase::cell) > 0; }
  /// What the theorem says of the class of n, which is large. Absent if none applies.
  std::optional<ResidueVerdict> by_theorem(Number n) const;
  /// The varying numbers that do not drop out at a large n, ascending.
  std::vector<Linear> left_at(Number n) const;

 private:
  Family family_;
  Number start_;
  std::vector<LargeCase> cases_;
};

}  // namespace sylver
