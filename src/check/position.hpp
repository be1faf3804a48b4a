// Positions with numbers of any size, given by their generators.
#pragma once

#include <algorithm>
#include <ostream>
#include <span>

#include "support.hpp"

namespace check {

struct Position {
  Vector<Number> generators;  // Minimal, and ascending.

  // The position that any positive numbers generate.
  static Position generated_by(Vector<Number> numbers);
  // A position as a file gives it, which must already be in the form above.
  static Position from_file(std::span<const Number> numbers);

  Number gcd() const;  // 0 for the empty position.
  bool contains(Number n) const;
  Position after(Number move) const;
  Position divided_by(Number divisor) const;
  bool operator==(const Position&) const = default;
  bool operator<(const Position& other) const {
    return std::ranges::lexicographical_compare(generators, other.generators);
  }
};

bool is_prime(Number n);

// Prints any list of numbers as a position.
std::string braces(std::span<const Number> numbers);
std::ostream& operator<<(std::ostream& out, const Position& position);

// A finite position, given by its Apéry set: the least member in each class modulo the multiplicity.
class Semigroup {
 public:
  explicit Semigroup(const Position& position);

  bool contains(Number n) const { return n >= least_[n % std::ssize(least_)]; }
  Number genus() const;
  Number frobenius() const;  // -1 for ℕ.

 private:
  Vector<Number> least_;
};

}  // namespace check
