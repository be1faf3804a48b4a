#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sylver {

/// A move, a member of a position, or an invariant of one.
using Number = std::int64_t;

/// The largest number that may be named. Products of two such numbers fit in a Number.
inline constexpr Number kLargestNumber = 2'147'483'647;

/// A position of Sylver Coinage: the additive monoid that the numbers named so far generate.
class Position {
 public:
  /// The empty position, before the first move.
  Position() = default;

  /// The position after `numbers`, in any order. Costs O(multiplicity) for each minimal generator.
  /// Throws InputError unless every number is from 1 to kLargestNumber.
  explicit Position(std::vector<Number> numbers);

  /// Reads "{9, 11}", "9 11", "<9,11>" and the other notations of the manual. Throws InputError.
  static Position parse(std::string_view text);

  /// The minimal generators, ascending.
  const std::vector<Number>& generators() const { return generators_; }
  /// 0 for the empty position.
  Number gcd() const { return gcd_; }
  /// The least positive member; 0 for the empty position.
  Number multiplicity() const { return generators_.empty() ? 0 : generators_.front(); }
  bool is_finite() const { return gcd_ == 1; }
  /// Whether 1 has been named.
  bool is_over() const { return multiplicity() == 1; }

  /// These four are absent for an infinite position, and for one with three or more generators whose
  /// multiplicity exceeds 2^24.
  std::optional<Number> frobenius() const;
  std::optional<Number> genus() const;
  /// Whether every move eliminates the Frobenius number (symmetric or pseudo-symmetric).
  std::optional<bool> is_ender() const;
  /// Whether frobenius() - s is a member for every gap s (symmetric).
  std::optional<bool> is_quiet_end() const;

  /// The number of minimal generators.
  Number embedding_dimension() const { return static_cast<Number>(generators_.size()); }
  /// These three are absent where frobenius() is. The conductor is one more than that.
  std::optional<Number> conductor() const;
  /// The number of gaps x for which x + s is a member for every positive member s. Costs as much as the
  /// constructor.
  std::optional<Number> type() const;
  /// The embedding dimension times the members below the conductor, less the conductor: by Wilf's conjecture,
  /// never negative. Also absent if it exceeds 64 bits.
  std::optional<Number> wilf() const;

  /// The least member in each residue class of the multiplicity, by residue. This and the next are absent for
  /// an infinite position, and for a multiplicity above 2^24.
  std::optional<std::vector<Number>> apery_set() const;
  /// The gaps that type() counts, ascending.
  std::optional<std::vector<Number>> pseudo_frobenius() const;

  /// Whether it is its gcd times a quiet end, or else long. Absent for a finite or empty position, and where
  /// reduced().frobenius() is.
  std::optional<bool> is_short() const;
  /// Absent unless the gcd is 2.
  std::optional<Position> half() const { return gcd_ == 2 ? std::optional(reduced()) : std::nullopt; }

  /// Whether `number` is a sum of the generators. Costs as much as the constructor.
  bool contains(Number number) const;
  /// The numbers from 1 to `largest` that are no members, ascending. Throws InputError if there may be over
  /// 10^8.
  std::vector<Number> legal_moves(Number largest = kLargestNumber) const;
  /// The position with `move` named as well.
  Position play(Number move) const;
  /// The position with every number divided by the gcd: a finite one, unless this one is empty.
  Position reduced() const;
  /// The position with every number multiplied by `factor`.
  Position scaled(Number factor) const;

  /// "{9,11}".
  std::string to_string() const;

  bool operator==(const Position& other) const { return generators_ == other.generators_; }
  std::strong_ordering operator<=>(const Position& other) const { return generators_ <=> other.generators_; }

 private:
  static constexpr Number kNotComputed = -2;

  std::vector<Number> generators_;
  Number gcd_ = 0;
  Number reduced_frobenius_ = kNotComputed;
  Number reduced_genus_ = kNotComputed;
};

}  // namespace sylver
