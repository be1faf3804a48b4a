// A position as it is written, before its numbers are known. semigroup/notation.hpp cuts a text into this.
//
// "{a, a+d, ..., a+s*d}" has two items: the number "a", and a progression from "a+d" to "a+s*d". Whoever
// knows what those terms are worth passes their values in, and gets the position. So "{10, 12, ..., 20}" and
// the rows of a family follow the same rules.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "sylver/position.hpp"

namespace sylver {

/// One number or one range of a list.
struct WrittenItem {
  enum class Form : std::uint8_t {
    number,
    /// `10..20 step 2`.
    range_with_step,
    /// `12..20`. It steps by 1, but is refused if it goes on a progression, as in {10,12..20}.
    range,
    /// A range that some readers would step by the distance from the number before it, whatever else precedes
    /// it, as Sage does in [4,6,10..22]. It steps by 1, but is refused if those steps also reach its end.
    doubtful_range,
    /// `12, ..., 20`. It steps by the distance from the number before it.
    progression,
    /// The same in GAP's spelling, [10,12..20].
    gap_progression,
    /// The last dots of `4..8, ..., 12`. They go on with the step of the two numbers before them.
    continuation,
  };
  /// 2*({4,5}+11)+7 has the factor 2, the listed numbers 4 and 5, the inner move 11 and the later move 7.
  enum class Role : std::uint8_t { listed, factor, inner_move, later_move };

  /// The terms as they are written. A single number is both first and last.
  std::string first, last, step = "1";
  Form form = Form::number;
  Role role = Role::listed;

  /// Whether the numbers before it give its step.
  bool is_progression() const { return form >= Form::progression; }
};

/// What the terms of an item are worth.
struct ItemValues {
  Number first = 0, last = 0, step = 1;
};

struct WrittenPosition {
  /// What the listed numbers are.
  enum class Listing : std::uint8_t { generators, gaps, members };

  std::vector<WrittenItem> items;
  Listing listing = Listing::generators;

  /// Takes the values of each item. A range that ends below its start is empty. Throws InputError.
  Position position(std::span<const ItemValues> values) const;
};

/// Whether `range`, stepping by its distance from the number `before` it, arrives at its end.
bool steps_reach_end(Number before, const ItemValues& range);

}  // namespace sylver
