#pragma once

#include <algorithm>
#include <deque>
#include <functional>

#include "sylver/position.hpp"

namespace sylver {

/// Positions by the million, at four bytes a generator.
class PositionList {
 public:
  void add(const Position& position) {
    for (const Number generator : position.generators())
      numbers_.push_back(static_cast<std::int32_t>(generator));
    numbers_.push_back(0);
  }
  bool empty() const { return numbers_.empty(); }

  void for_each(const std::function<void(Position)>& visit) const {
    for (auto first = numbers_.begin(); first != numbers_.end();) {
      const auto end = std::find(first, numbers_.end(), 0);
      visit(Position({first, end}));
      first = end + 1;
    }
  }

 private:
  /// The generators of each position, and then a 0.
  std::deque<std::int32_t> numbers_;
};

}  // namespace sylver
