// The Sprague-Grundy theorem: the nim value of a position is the least that none of its options has, and that
// of a sum is the nim-sum of its parts. The player to move loses exactly at 0.
#pragma once

#include <cstdint>
#include <vector>

namespace sylver::games {

using Count = std::int64_t;
using NimValue = std::int64_t;

/// A game numbers its positions so that options come first, and 0 has none. `rules(position, option)` calls
/// `option(first, second)` for each move: it leads to the sum of those two positions, of which either may be
/// 0.
template <class Rules>
class SpragueGrundy {
 public:
  explicit SpragueGrundy(Rules rules) : rules_(std::move(rules)) {}

  /// Computes all values up to this position.
  NimValue value(Count position) {
    while (std::ssize(values_) <= position) {
      const Count next = std::ssize(values_);
      rules_(next,
             [&](Count first, Count second) { reached_from_[values_[first] ^ values_[second]] = next; });
      NimValue least = 0;
      while (least < std::ssize(reached_from_) && reached_from_[least] == next) ++least;
      if (least == std::ssize(reached_from_)) reached_from_.resize(2 * least, -1);
      values_.push_back(least);
    }
    return values_[position];
  }

  const std::vector<NimValue>& values() const { return values_; }

 private:
  Rules rules_;
  std::vector<NimValue> values_;
  /// By nim value: the last position with such an option. Its length is a power of two above every value.
  std::vector<Count> reached_from_{-1};
};

/// Numbers the pairs with `smaller` <= `larger`, by the larger and then the smaller.
inline Count pair_number(Count larger, Count smaller) { return larger * (larger + 1) / 2 + smaller; }

/// The larger of the pair with this number.
inline Count larger_in(Count number) {
  Count larger = 0;
  while (pair_number(larger + 1, 0) <= number) ++larger;
  return larger;
}

}  // namespace sylver::games
