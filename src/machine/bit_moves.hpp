// Instruction sets that can also gather and scatter the bits of a word.
#pragma once

#include <cstdint>

#include "machine/instruction_choice.hpp"
#include "machine/instruction_set.hpp"

#if defined(__x86_64__)
#include <immintrin.h>
#endif

namespace sylver {

inline int highest_bit(std::uint64_t bits) { return 63 - std::countl_zero(bits); }
/// For a count below 64.
inline std::uint64_t low_bits(int count) { return (std::uint64_t{1} << count) - 1; }

/// In plain code, with one step for each run of ones in the mask.
template <class Set>
struct WithShifts : Set {
  /// The bits that lie under the mask, moved together at the low end.
  static std::uint64_t extract(std::uint64_t bits, std::uint64_t mask) {
    std::uint64_t result = 0;
    for (int to = 0; mask != 0;) {
      const std::uint64_t run = lowest_run(mask);
      const int from = std::countr_zero(run);
      result |= (bits & run) >> (from - to);
      to += highest_bit(run) + 1 - from;
      mask ^= run;
    }
    return result;
  }

  /// The low bits, moved apart to lie under the mask.
  static std::uint64_t deposit(std::uint64_t bits, std::uint64_t mask) {
    std::uint64_t result = 0;
    for (int from = 0; mask != 0;) {
      const std::uint64_t run = lowest_run(mask);
      const int to = std::countr_zero(run);
      result |= bits << (to - from) & run;
      from += highest_bit(run) + 1 - to;
      mask ^= run;
    }
    return result;
  }

  /// Bit i of 32 becomes bit 2i.
  static std::uint64_t spread(std::uint64_t bits) {
    bits = (bits | bits << 16) & 0x0000ffff0000ffff;
    bits = (bits | bits << 8) & 0x00ff00ff00ff00ff;
    bits = (bits | bits << 4) & 0x0f0f0f0f0f0f0f0f;
    bits = (bits | bits << 2) & 0x3333333333333333;
    return (bits | bits << 1) & 0x5555555555555555;
  }

  static constexpr bool kHasPext = false;

 private:
  static std::uint64_t lowest_run(std::uint64_t mask) { return mask & ~(mask + (mask & -mask)); }
};

#if defined(__x86_64__)
struct Avx2WithPext : Avx2 {
  [[SYLVER_AVX2]] static std::uint64_t extract(std::uint64_t bits, std::uint64_t mask) {
    return _pext_u64(bits, mask);
  }
  [[SYLVER_AVX2]] static std::uint64_t deposit(std::uint64_t bits, std::uint64_t mask) {
    return _pdep_u64(bits, mask);
  }
  [[SYLVER_AVX2]] static std::uint64_t spread(std::uint64_t bits) {
    return deposit(bits, 0x5555555555555555);
  }

  static constexpr bool kHasPext = true;
};
#endif

template <class Use>
auto with_instructions([[maybe_unused]] Instructions instructions, Use&& use) {
#if defined(__x86_64__)
  if (instructions == Instructions::avx2_and_pext) return use(Avx2WithPext{});
  if (instructions == Instructions::avx2) return use(WithShifts<Avx2>{});
#endif
  return use(WithShifts<Portable>{});
}

}  // namespace sylver
