#include "engine/planes/root_shapes.hpp"

#include <algorithm>
#include <cassert>

namespace sylver {

LeastMembers least_members_of(const Gaps& gaps, int modulus) {
  LeastMembers members{};
  for (int residue = 0; residue < modulus; ++residue) members[residue] = static_cast<std::int16_t>(residue);
  gaps.for_each([&](int gap) { members[gap % modulus] = static_cast<std::int16_t>(gap + modulus); });
  return members;
}

RootShapes::RootShapes(const Gaps& root, const Budget& budget)
    : multiplicity_(static_cast<int>(position_of(root).multiplicity())),
      frobenius_(root.highest()),
      root_(least_members_of(root, multiplicity_)),
      reservation_(budget.memory()),
      ranges_(multiplicity_ + 1) {
  assert(multiplicity_ > 1 && multiplicity_ <= kLargestEvenMultiplicity);
  LeastMembers shape{};
  list(shape, 1, budget);
}

// A shape w is closed under T if w[j] <= w[i] + T[j - i] for all i and j. No choice is a dead end.
void RootShapes::list(LeastMembers& shape, int residue, const Budget& budget) {
  if (residue == multiplicity_) {
    constexpr std::size_t kShapesAtOnce = 1024;
    // Values are numbered in 32 bits, with up to m + 1 for each shape.
    if (size() >= UINT32_MAX / 64) throw LimitReached(Limit::size);
    if (size() % kShapesAtOnce == 0) {
      budget.check();
      // Growing vectors take up to twice what they hold, and there are about two ranges for each shape.
      reservation_.add(2 * kShapesAtOnce * (multiplicity_ * sizeof(std::int16_t) + 2 * sizeof(Range)));
    }
    members_.insert(members_.end(), shape.begin(), shape.begin() + multiplicity_);
    return;
  }
  int low = residue;
  int high = root_[residue];
  for (int earlier = 1; earlier < residue; ++earlier) {
    low = std::max(low, shape[earlier] - root_[multiplicity_ + earlier - residue]);
    high = std::min(high, shape[earlier] + root_[residue - earlier]);
  }
  const std::size_t first = residue + 1 == multiplicity_ ? size() : ranges_[residue + 1].size();
  ranges_[residue].push_back(
      {static_cast<ShapeIndex>(first), static_cast<std::int16_t>(low / multiplicity_)});
  for (int member = low; member <= high; member += multiplicity_) {
    shape[residue] = static_cast<std::int16_t>(member);
    list(shape, residue + 1, budget);
  }
}

bool RootShapes::is_closed_under(std::size_t shape, const LeastMembers& even_part) const {
  const std::span<const std::int16_t> members = (*this)[shape];
  for (int from = 0; from < multiplicity_; ++from) {
    for (int to = 1; to < multiplicity_; ++to) {
      if (members[to] > members[from] + even_part[to - from + (to < from ? multiplicity_ : 0)]) return false;
    }
  }
  return true;
}

ShapeIndex RootShapes::index_of(const LeastMembers& shape) const {
  ShapeIndex index = 0;
  for (int residue = 1; residue < multiplicity_; ++residue) {
    const Range& range = ranges_[residue][index];
    index = range.first + shape[residue] / multiplicity_ - range.least_quotient;
  }
  assert(std::ranges::equal((*this)[index], std::span(shape).first(multiplicity_)));
  return index;
}

}  // namespace sylver
