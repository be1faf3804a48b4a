// The shapes of a numerical semigroup T: the sets I of natural numbers with 0 ∈ I and I + T ⊆ I.
#pragma once

#include "bits.hpp"

namespace check {

// Sets of equally many words, one after another. Every number beyond the words is in each set.
struct ShapeList {
  Number width = 1;
  Bits words;

  Number size() const { return std::ssize(words) / width; }
  BitsView operator[](Number shape) const { return BitsView(words).subspan(shape * width, width); }
};

// Of two shapes, the one that has the least number in which they differ comes first. So a shape follows all
// that contain it, the least positive members ascend, and T is last.
ShapeList shapes_of(BitsView semigroup);

// The least positive member of a shape or a semigroup.
inline Number least_positive(BitsView shape) {
  Number n = 1;
  while (n < bit_count(shape) && !has(shape, n)) ++n;
  return n;
}

// The same shape or semigroup, in at least as many words.
inline Bits widened(BitsView shape, Number width) {
  Bits wide(shape.begin(), shape.end());
  wide.resize(std::max(width, std::ssize(shape)), ~Word{0});
  return wide;
}

}  // namespace check
