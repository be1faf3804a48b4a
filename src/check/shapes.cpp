#include "shapes.hpp"

namespace check {

// Decides on the gaps from the largest down: a gap may join a shape that then has all of gap + T. That lists
// each shape once, in the reverse of the order wanted.
ShapeList shapes_of(BitsView semigroup) {
  Bits shape(semigroup.begin(), semigroup.end());
  ShapeList shapes{std::ssize(shape), shape};
  for (Number gap = bit_count(semigroup) - 1; gap > 0; --gap) {
    if (has(semigroup, gap)) continue;
    for (Number i = 0, count = shapes.size(); i < count; ++i) {
      std::ranges::copy(shapes[i], shape.begin());
      insert(shape, gap);
      if (least_outside(semigroup, gap, shape) >= 0) continue;
      shapes.words.insert(shapes.words.end(), shape.begin(), shape.end());
    }
  }
  // Reversing all words turns each shape round too, which the loop undoes.
  std::ranges::reverse(shapes.words);
  for (auto first = shapes.words.begin(); first != shapes.words.end(); first += shapes.width) {
    std::reverse(first, first + shapes.width);
  }
  shapes.words.shrink_to_fit();
  return shapes;
}

}  // namespace check
