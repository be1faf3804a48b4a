// The even moves of the living parts. planes.hpp has the recurrence.
//
// A part has m values for each chunk of shapes: its outcomes, and the bits of the even lines 1 to m - 1. They
// are kept in slots from its batch to the last that reads them. A line passes through a part that has died.
#pragma once

#include "engine/planes/parts.hpp"
#include "engine/planes/slots.hpp"

namespace sylver::plane {

class EvenLines {
 public:
  /// In the low rows, two odd members may add up to twice this gap of the part. Such a cell is an alias of
  /// that of a child.
  struct Alias {
    std::uint32_t lane;
    int gap;
    Slot outcomes_of_child;
  };
  struct OfBatch {
    /// For each living lane, 2m numbers: the lane; the slots of the next cells on the lines 1 to m - 1; the
    /// slot for its outcomes; and those for its own lines.
    std::vector<std::uint32_t> steps;
    std::vector<Alias> aliases;
  };

  EvenLines() = default;
  /// For `row`, and for later ones while the same parts live.
  EvenLines(const Parts& parts, int multiplicity, const std::vector<bool>& is_living, const Layout& layout,
            Row row);

  /// In the order of the layout.
  const OfBatch& of_batch(std::size_t batch) const { return batches_[batch]; }
  std::size_t slots() const { return slots_; }

 private:
  std::vector<OfBatch> batches_;
  std::size_t slots_ = 0;
};

}  // namespace sylver::plane
