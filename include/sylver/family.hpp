// Positions with a variable n, such as {8,10,n}, and what is proved of them for every n.
#pragma once

#include "sylver/solve.hpp"

namespace sylver {

/// The number slope·n + plus.
struct Linear {
  Number slope = 0;
  Number plus = 0;

  Number at(Number n) const { return slope * n + plus; }
  /// "2n+1", "n-22" or "14".
  std::string to_string() const;

  bool operator==(const Linear&) const = default;
  /// The order of their values for large n.
  std::strong_ordering operator<=>(const Linear& other) const {
    return slope != other.slope ? slope <=> other.slope : plus <=> other.plus;
  }
};

/// A fixed position, with numbers added that grow with n.
class Family {
 public:
  /// Throws InputError unless there is such a number, and each has a slope from 1 to 1000 and a constant
  /// within ±10^6.
  Family(Position fixed, std::vector<Linear> varying);

  /// Whether a text has the variable n, and so is no position.
  static bool is_written_in(std::string_view text);
  /// Reads "{4, 6, 2n+1, 2n+3}" and the like. Throws InputError.
  static Family parse(std::string_view text);

  const Position& fixed() const { return fixed_; }
  /// Ascending, with no repeats.
  const std::vector<Linear>& varying() const { return varying_; }
  /// The least n from 1 up for which every number is positive: 3 in {4,14,n-2,n}.
  Number first() const;
  /// Throws InputError if a number is then out of range.
  Position at(Number n) const;
  /// "{8,10,n}".
  std::string to_string() const;

  bool operator==(const Family&) const = default;

 private:
  Position fixed_;
  std::vector<Linear> varying_;
};

/// What is proved for all large n in one residue class. The members are as in a Verdict.
struct ResidueVerdict {
  Outcome outcome = Outcome::unknown;
  /// Ascending.
  std::vector<Linear> winning_moves{};
  bool moves_complete = false;
  Reason reason = Reason::none;
  Limit limit = Limit::none;

  Verdict at(Number n) const;
  /// Whether this is true of an n that has `verdict`. Where a limit was met, it must also say as much.
  bool describes(Number n, const Verdict& verdict) const;

  bool operator==(const ResidueVerdict&) const = default;
};

/// A statement for every n from family.first() on.
struct FamilyVerdict {
  Family family;
  /// From this n on, residues[n % period()] holds. The period is the least, and this its least start.
  Number from = 1;
  /// One for each n from family.first() to from - 1.
  std::vector<Verdict> exceptions{};
  std::vector<ResidueVerdict> residues{};

  Number period() const { return static_cast<Number>(residues.size()); }
  /// Throws InputError if n is below family.first(), or beyond kLargestNumber.
  Verdict at(Number n) const;
  /// A limit that cut some of it short, or Limit::none.
  Limit limit() const;
};

}  // namespace sylver
