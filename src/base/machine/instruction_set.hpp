// The instruction set is chosen at run time, so one binary serves a mixed cluster.
//
// Hot loops are written once, in the compiler's vector extensions, as templates over an instruction set.
// InstructionSet::run() inlines a whole loop into one function that is compiled for that set, so no shared
// function ever holds an instruction that an older processor lacks. On Arm the portable code becomes NEON.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <map>
#include <string_view>

#include "base/machine/hash.hpp"
#include "base/machine/instruction_choice.hpp"

#if defined(__x86_64__)
#include <cpuid.h>
#include <smmintrin.h>
#include <wmmintrin.h>
#endif

namespace sylver {

static_assert(std::endian::native == std::endian::little);

using Bytes16 = std::uint8_t __attribute__((vector_size(16)));
using Halves = std::array<std::uint64_t, 2>;

// Taken by value: only then does GCC see one instruction in these.
inline Bytes16 lesser(Bytes16 a, Bytes16 b) { return a < b ? a : b; }
inline Bytes16 larger(Bytes16 a, Bytes16 b) { return a > b ? a : b; }

struct Portable {
  static constexpr std::size_t kVectorWords = 2;

  template <class Loop>
  static void run(Loop&& loop) {
    loop();
  }

  static Bytes16 add_saturated(Bytes16 a, Bytes16 b) { return a + lesser(b, ~a); }
  static Bytes16 subtract_saturated(Bytes16 a, Bytes16 b) { return larger(a, b) - b; }

  /// Lane i is bytes[from[i] % 16]; each index is below 128.
  static Bytes16 shuffle(Bytes16 bytes, Bytes16 from) {
#if defined(__clang__)
    Bytes16 result{};
    for (int i = 0; i < 16; ++i) result[i] = bytes[from[i] % 16];
    return result;
#else
    return __builtin_shuffle(bytes, from);
#endif
  }

  /// Bit i is set where lane i, which is 0 or 255, is 255.
  static std::uint32_t mask(Bytes16 flags) {
    const auto gather = [](std::uint64_t half) {
      return (half & 0x8040201008040201) * 0x0101010101010101 >> 56;
    };
    const auto halves = std::bit_cast<Halves>(flags);
    return static_cast<std::uint32_t>(gather(halves[0]) | gather(halves[1]) << 8);
  }

  static int sum(Bytes16 bytes) {
    constexpr std::uint64_t kEven = 0x00ff00ff00ff00ff;
    std::uint64_t pairs = 0;
    for (const std::uint64_t half : std::bit_cast<Halves>(bytes))
      pairs += (half & kEven) + (half >> 8 & kEven);
    return static_cast<int>(pairs * 0x0001000100010001 >> 48);
  }

  static int least(Bytes16 bytes) {
    std::uint8_t result = bytes[0];
    for (int i = 1; i < 16; ++i) result = std::min<std::uint8_t>(result, bytes[i]);
    return result;
  }

  /// A hash. It differs between instruction sets, so it is never stored.
  template <std::size_t Count>
  static std::uint64_t hash(const std::array<Bytes16, Count>& parts) {
    return hash_words(std::bit_cast<std::array<std::uint64_t, 2 * Count>>(parts));
  }
};

#if defined(__x86_64__)
#define SYLVER_AVX2_FEATURES "avx2,bmi,bmi2,lzcnt,popcnt,aes"
#define SYLVER_AVX2 gnu::target(SYLVER_AVX2_FEATURES)

struct Avx2 {
  static constexpr std::size_t kVectorWords = 4;

  /// Each feature that the code is compiled for, and whether this processor has it. A virtual machine may
  /// hide any one of them, and lzcnt then runs as another instruction, with another result.
  static std::map<std::string_view, bool> features() {
    constexpr unsigned kExtendedFeatures = 0x80000001;
    unsigned unused = 0;
    unsigned extended = 0;
    __get_cpuid(kExtendedFeatures, &unused, &unused, &extended, &unused);
    return {{"avx2", __builtin_cpu_supports("avx2")},     {"bmi", __builtin_cpu_supports("bmi")},
            {"bmi2", __builtin_cpu_supports("bmi2")},     {"lzcnt", (extended & bit_LZCNT) != 0},
            {"popcnt", __builtin_cpu_supports("popcnt")}, {"aes", __builtin_cpu_supports("aes")}};
  }

  static bool is_supported() {
    static const bool kHasAll =
        std::ranges::all_of(features(), [](const auto& feature) { return feature.second; });
    return kHasAll;
  }

  template <class Loop>
  [[SYLVER_AVX2, gnu::flatten, gnu::noinline]] static void run(Loop&& loop) {
    loop();
  }

  static Bytes16 add_saturated(Bytes16 a, Bytes16 b) { return bytes(_mm_adds_epu8(raw(a), raw(b))); }
  static Bytes16 subtract_saturated(Bytes16 a, Bytes16 b) { return bytes(_mm_subs_epu8(raw(a), raw(b))); }
  [[SYLVER_AVX2]] static Bytes16 shuffle(Bytes16 a, Bytes16 from) {
    return bytes(_mm_shuffle_epi8(raw(a), raw(from)));
  }
  static std::uint32_t mask(Bytes16 flags) { return _mm_movemask_epi8(raw(flags)); }

  /// Of four numbers of 32 bits, starting from the last of four earlier sums.
  static Bytes16 running_sums(Bytes16 earlier, Bytes16 numbers) {
    __m128i sums = raw(numbers);
    sums = _mm_add_epi32(sums, _mm_slli_si128(sums, 4));
    sums = _mm_add_epi32(sums, _mm_slli_si128(sums, 8));
    return bytes(_mm_add_epi32(sums, _mm_shuffle_epi32(raw(earlier), _MM_SHUFFLE(3, 3, 3, 3))));
  }

  static int sum(Bytes16 a) {
    const __m128i halves = _mm_sad_epu8(raw(a), _mm_setzero_si128());
    return _mm_cvtsi128_si32(halves + _mm_unpackhi_epi64(halves, halves));
  }

  [[SYLVER_AVX2]] static int least(Bytes16 a) {
    const Bytes16 odd = bytes(_mm_srli_epi16(raw(a), 8));
    return _mm_cvtsi128_si32(_mm_minpos_epu16(raw(lesser(a, odd)))) & 0xff;
  }

  template <std::size_t Count>
  [[SYLVER_AVX2]] static std::uint64_t hash(const std::array<Bytes16, Count>& parts) {
    __m128i state = raw(parts.front());
    for (const Bytes16 part : parts) state = _mm_aesenc_si128(state, raw(part));
    return _mm_cvtsi128_si64(_mm_aesenc_si128(_mm_aesenc_si128(state, state), state));
  }

 private:
  static __m128i raw(Bytes16 a) { return reinterpret_cast<__m128i>(a); }
  static Bytes16 bytes(__m128i a) { return reinterpret_cast<Bytes16>(a); }
};

/// Only for loops over wide vectors.
struct Avx512 {
  static constexpr std::size_t kVectorWords = 8;

  static bool is_supported() {
    return Avx2::is_supported() && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl");
  }

  template <class Loop>
  [[gnu::target(SYLVER_AVX2_FEATURES ",avx512f,avx512vl"), gnu::flatten, gnu::noinline]] static void run(
      Loop&& loop) {
    loop();
  }
};
#endif

/// Calls `use` with the best instruction set of this processor, or with the portable one.
template <class Use>
auto with_instruction_set([[maybe_unused]] bool portable, Use&& use) {
#if defined(__x86_64__)
  if (!portable && Avx2::is_supported()) return use(Avx2{});
#endif
  return use(Portable{});
}

/// Calls `use` with the instruction set that has vectors of this width.
template <class Use>
void with_vectors([[maybe_unused]] VectorWidth width, Use&& use) {
#if defined(__x86_64__)
  if (width == VectorWidth::avx512) return use(Avx512{});
  if (width == VectorWidth::avx2) return use(Avx2{});
#endif
  use(Portable{});
}

/// For a loop without vectors, which still gains from the later instructions on words.
template <class Loop>
void run_with_instruction_set(bool portable, Loop&& loop) {
  with_instruction_set(portable, [&]<class Set>(Set) { Set::run(loop); });
}

}  // namespace sylver
