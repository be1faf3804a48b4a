#pragma once

#include "semigroup/gaps.hpp"

namespace sylver {

/// How a saved sweep writes its positions. Any kernel can read either form.
struct PositionEncoding {
  /// 0 for the set of gaps. Otherwise byte i counts the gaps congruent to i modulo this.
  int modulus = 0;
  std::size_t words = 0;

  /// `gaps` is wide enough.
  void decode(std::span<const Word> stored, Gaps& gaps) const {
    std::fill(gaps.words().begin(), gaps.words().end(), 0);
    if (modulus == 0)
      std::copy_n(stored.begin(), std::min(stored.size(), gaps.words().size()), gaps.words().begin());
    for (int lane = 1; lane < modulus; ++lane) {
      const auto count = static_cast<int>(stored[lane / 8] >> lane % 8 * 8 & 0xff);
      for (int level = 0; level < count; ++level) gaps.set(lane + modulus * level);
    }
  }
};

}  // namespace sylver
