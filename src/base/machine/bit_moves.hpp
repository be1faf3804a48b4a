// Instruction sets that can also gather and scatter the bits of a word.
#pragma once

#include <cstdint>
#include <cstring>
#include <span>

#include "base/machine/instruction_choice.hpp"
#include "base/machine/instruction_set.hpp"

#if defined(__x86_64__)
#include <immintrin.h>
#endif

namespace sylver {

inline int highest_bit(std::uint64_t bits) { return 63 - std::countl_zero(bits); }
/// For a count below 64.
inline std::uint64_t low_bits(int count) { return (std::uint64_t{1} << count) - 1; }

/// Never passed to a function by value, since how that is done depends on the instruction set.
using FourWords = std::uint64_t __attribute__((vector_size(32)));

inline std::uint64_t lowest_run(std::uint64_t mask) { return mask & ~(mask + (mask & -mask)); }

/// Moves the bits under one mask down to lie under another, by shifts that are worked out once.
class RunShifts {
 public:
  /// `from` has at most 32 bits, unless `to` is all ones.
  RunShifts(std::uint64_t from, std::uint64_t to) {
    while (from != 0) {
      const int source = std::countr_zero(from);
      const int target = std::countr_zero(to);
      const std::uint64_t run = lowest_run(from >> source & to >> target);
      runs_[run_count_++] = {run << source, static_cast<std::uint64_t>(source - target)};
      from ^= run << source;
      to ^= run << target;
    }
  }

  void apply(FourWords& words) const {
    FourWords moved{};
    for (int i = 0; i < run_count_; ++i) moved |= (words & runs_[i].mask) >> runs_[i].shift;
    words = moved;
  }

 private:
  struct Run {
    std::uint64_t mask, shift;
  };

  std::array<Run, 32> runs_;
  int run_count_ = 0;
};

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
  static std::uint64_t spread(std::uint64_t bits) { return spread_in_place(bits), bits; }

  /// The place of the bit that has `rank` others below it.
  static int select(std::uint64_t bits, int rank) {
    for (; rank > 0; --rank) bits &= bits - 1;
    return std::countr_zero(bits);
  }

  /// As extract() for each word, and for up to three words after them.
  static void extract_all(std::span<std::uint64_t> words, std::uint64_t mask) {
    const RunShifts shifts(mask, ~std::uint64_t{0});
    for (std::size_t i = 0; i < words.size(); i += 4) {
      FourWords four;
      std::memcpy(&four, &words[i], sizeof(four));
      shifts.apply(four);
      std::memcpy(&words[i], &four, sizeof(four));
    }
  }

  static constexpr bool kHasPext = false;
  /// The words that a SpreadingMove takes at once.
  using Lanes = FourWords;

  /// As extract(), deposit() and spread() in turn, for many words of 32 bits.
  class SpreadingMove {
   public:
    // The words are read into upper halves, so that all bits move down.
    SpreadingMove(std::uint32_t from, std::uint32_t to) : shifts_(std::uint64_t{from} << 32, to) {}

    void read(const std::uint32_t* words, Lanes& result) const {
      std::uint32_t __attribute__((vector_size(16))) four;
      std::memcpy(&four, words, sizeof(four));
      result = __builtin_convertvector(four, Lanes) << 32;
      shifts_.apply(result);
      spread_in_place(result);
    }

   private:
    RunShifts shifts_;
  };

 private:
  template <class Words>
  static void spread_in_place(Words& bits) {
    bits = (bits | bits << 16) & 0x0000ffff0000ffff;
    bits = (bits | bits << 8) & 0x00ff00ff00ff00ff;
    bits = (bits | bits << 4) & 0x0f0f0f0f0f0f0f0f;
    bits = (bits | bits << 2) & 0x3333333333333333;
    bits = (bits | bits << 1) & 0x5555555555555555;
  }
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

  [[SYLVER_AVX2]] static int select(std::uint64_t bits, int rank) {
    return std::countr_zero(deposit(std::uint64_t{1} << rank, bits));
  }

  [[SYLVER_AVX2]] static void extract_all(std::span<std::uint64_t> words, std::uint64_t mask) {
#pragma GCC unroll 9
    for (std::uint64_t& word : words) word = extract(word, mask);
  }

  static constexpr bool kHasPext = true;
  using Lanes = std::uint64_t;

  class SpreadingMove {
   public:
    [[SYLVER_AVX2]] SpreadingMove(std::uint32_t from, std::uint32_t to) : from_(from), to_(spread(to)) {}
    [[SYLVER_AVX2]] void read(const std::uint32_t* word, Lanes& result) const {
      result = deposit(extract(*word, from_), to_);
    }

   private:
    std::uint64_t from_, to_;
  };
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
