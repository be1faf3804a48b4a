#include "engine/sieve/aliases.hpp"

namespace sylver {

Aliases::Aliases(const ShapeSpace& space)
    : width_((space.frobenius + kWordBits) / kWordBits * kWordBits), sums_(space.words * width_) {
  // First, for each number, the shapes that hold it: 64 numbers at a time, by transposing their member sets.
  std::vector<Word> members(space.words * kWordBits);
  for (std::size_t low = 0; low < width_; low += kWordBits) {
    members[0] = ~Word{0};
    for (Shape shape = 1; shape < space.tree.size(); ++shape) {
      const std::size_t bit = space.last_gaps[shape] - low;
      members[shape] = members[space.parents[shape]] & ~(bit < kWordBits ? Word{1} << bit : 0);
    }
    for (std::size_t word = 0; word < space.words; ++word) {
      std::copy_n(&members[word * kWordBits], kWordBits, &sums_[word * width_ + low]);
      transpose(&sums_[word * width_ + low]);
    }
  }
  // Then the sums, from the top down, since each needs only the numbers below it. Members of E are in all.
  for (std::size_t word = 0; word < space.words; ++word) {
    Word* holds = &sums_[word * width_];
    for (int sum = space.frobenius; sum > 0; --sum) {
      Word any = holds[sum];
      for (int part = 1; 2 * part <= sum && any != ~Word{0}; ++part) any |= holds[part] & holds[sum - part];
      holds[sum] = any;
    }
  }
}

bool Aliases::is_pseudo_frobenius(const Gaps& gaps, int gap) {
  return ((gaps >> gap).above(0) & ~gaps).none();
}

}  // namespace sylver
