#pragma once

#include <deque>
#include <span>

#include "import/claims.hpp"

namespace sylver {

/// Claims by the million. Their numbers lie end to end, with no allocation for each.
class ClaimList {
 public:
  void add(const Claim& claim);
  std::size_t size() const { return starts_.size(); }
  Claim operator[](std::size_t index) const;

  /// Call once all are added.
  void sort_by_key();
  /// The indices of the claims that have this key.
  std::span<const std::uint32_t> with_key(std::span<const Number> key) const;

 private:
  auto key_of(std::size_t index) const {
    const auto length = numbers_.begin() + starts_[index];
    return std::pair(length + 1, length + 1 + *length);
  }

  /// For each claim: its key and its moves, each after its length; its line; `listed_to`; its flags; and its
  /// numbers.
  std::deque<Number> numbers_;
  std::deque<std::ptrdiff_t> starts_;
  std::vector<std::uint32_t> by_key_;
};

}  // namespace sylver
