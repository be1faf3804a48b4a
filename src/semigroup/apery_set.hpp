#pragma once

#include <vector>

#include "sylver/position.hpp"

namespace sylver {

/// The least member of a position in each residue class of its multiplicity: membership in O(1).
class AperySet {
 public:
  static constexpr Number kLargestModulus = Number{1} << 24;

  /// The multiples of `modulus`.
  explicit AperySet(Number modulus);
  /// Throws InputError if the position is empty, or its multiplicity exceeds kLargestModulus.
  explicit AperySet(const Position& position);

  /// Names one more number, in O(modulus).
  void add(Number generator);

  Number modulus() const { return static_cast<Number>(least_.size()); }
  bool contains(Number number) const { return number >= 0 && least_[number % modulus()] <= number; }

  // These three need gcd 1.
  const std::vector<Number>& elements() const { return least_; }
  Number frobenius() const;
  Number genus() const;

 private:
  std::vector<Number> least_;
};

/// The legal moves from 2 to `largest`, ascending. The move 1 loses at once, and is left out.
std::vector<Number> moves_up_to(const Position& position, Number largest);

/// Generators, with repeats and ascending, that add up to `member`.
std::vector<Number> summands(const Position& position, Number member);

}  // namespace sylver
