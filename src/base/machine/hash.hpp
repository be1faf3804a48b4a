#pragma once

#include <array>
#include <cstdint>
#include <span>

namespace sylver {

/// Mixes two words into one whose bits all depend on both.
inline std::uint64_t mix(std::uint64_t first, std::uint64_t second) {
  const __uint128_t product = __uint128_t{first ^ 0xa0761d6478bd642f} * (second ^ 0xe7037ed1a0b428db);
  return static_cast<std::uint64_t>(product) ^ static_cast<std::uint64_t>(product >> 64);
}

/// A hash that may say "different", never "equal".
inline std::uint64_t hash_words(std::span<const std::uint64_t> words) {
  std::uint64_t hash = mix(words[0], words.size() > 1 ? words[1] : 0);
  for (std::size_t i = 2; i < words.size(); ++i) hash = mix(hash, words[i]);
  return hash;
}

/// Of what is put on a disk. It has four sums side by side, since one would wait for each product.
inline std::uint64_t checksum_of(std::span<const std::uint64_t> words) {
  std::array<std::uint64_t, 4> sums{};
  std::size_t at = 0;
  for (; at + sums.size() <= words.size(); at += sums.size()) {
    sums = {mix(sums[0] + at, words[at]), mix(sums[1] + at, words[at + 1]), mix(sums[2] + at, words[at + 2]),
            mix(sums[3] + at, words[at + 3])};
  }
  for (; at < words.size(); ++at) sums[0] = mix(sums[0] + at, words[at]);
  return hash_words(sums);
}

}  // namespace sylver
