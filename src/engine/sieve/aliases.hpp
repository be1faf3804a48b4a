// In a low row r, two odd members can add up to an even number outside 2E: the cell (I, r) holds 2e whenever
// e - 2r - 1 is in I + I. The cell is then an alias: the same position as the cell that the move 2e leads to.
#pragma once

#include "engine/sieve/shape_tree.hpp"

namespace sylver {

class Aliases {
 public:
  explicit Aliases(const ShapeSpace& space);

  /// No row from this one on has an alias.
  static int first_free_row(int frobenius) { return (frobenius + 1) / 2; }

  /// The gaps e with e + a in E for every positive member a. A cell that holds any gap holds one of these.
  static bool is_pseudo_frobenius(const Gaps& gaps, int gap);

  /// The shapes of one word whose cell in `row` holds the number 2 * `gap`.
  Word holding(int gap, std::int64_t row, std::size_t word) const {
    const std::int64_t sum = gap - 2 * row - 1;
    return sum < 0 ? 0 : sums_[word * width_ + sum];
  }

 private:
  std::size_t width_;
  /// For each word of shapes and each number n: the shapes I with n in I + I.
  std::vector<Word> sums_;
};

}  // namespace sylver
