// The odd moves within one even part E, backward: for each shape, the cells that can move to it.
//
//   a larger odd number, i a gap of I    (I, r) -> (I + (i + E), r)       "+" between sets is their union
//   here an odd number d rows lower           (I, r) -> (E + (d + I), r - d)
//
// Neighbouring shapes mostly move to the same one, so the sources are kept as masks of 64 shapes.
#pragma once

#include <span>

#include "engine/sieve/shape_tree.hpp"

namespace sylver {

class OddMoves {
 public:
  /// Cells of the target's row or a later one. Rows are laid end to end, and `word` counts from the target's.
  struct [[gnu::packed]] Sources {
    std::uint32_t word;
    Word shapes;
  };

  /// Leaves out lower moves by more than F(E) rows, which all lead to the shape E.
  OddMoves(const ShapeSpace& space, bool portable, const Budget& budget);

  std::span<const Sources> into(Shape target) const {
    return std::span(sources_).subspan(starts_[target], starts_[target + 1] - starts_[target]);
  }

 private:
  Reservation reservation_;
  std::vector<std::uint32_t> starts_;
  std::vector<Sources> sources_;
};

}  // namespace sylver
