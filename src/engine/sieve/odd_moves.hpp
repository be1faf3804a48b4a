// The odd moves within one even part E, backward: for each shape, the cells that can move to it.
//
//   a larger odd number, i a gap of I    (I, r) -> (I + (i + E), r)       "+" between sets is their union
//   an odd number d rows lower           (I, r) -> (E + (d + I), r - d)
//
// Neighbouring shapes mostly move to the same one, so the sources are kept as masks of 64 shapes.
#pragma once

#include <memory>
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
    return {sources_.get() + starts_[target], sources_.get() + starts_[target + 1]};
  }

 private:
  Reservation reservation_;
  std::vector<std::uint32_t> starts_;
  std::unique_ptr<Sources[]> sources_;
};

}  // namespace sylver
