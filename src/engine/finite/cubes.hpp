// A cube is a set of positions in a bucket: those in which certain numbers are gaps and certain others are
// members. These are the two loops that the sweep spends most of its time in.
#pragma once

#include "engine/finite/node_gaps.hpp"

namespace sylver::finite {

/// Two bits for each bit of a key. The lower is set if that number must be a gap, the upper if a member.
using Cube = std::uint64_t;
inline constexpr Cube kGapBits = 0x5555555555555555;

/// The cube that fixes some numbers: as gaps where they are among `gaps`, and otherwise as members. Both
/// sets are spread: bit i of the key is at 2i (base/machine/bit_moves.hpp).
inline Cube cube_of(Word gaps, Word numbers) { return 2 * numbers - gaps; }

/// One branch of a split, and the cubes that meet it.
struct CubeBranch {
  /// A cube that has one of these bits misses the branch.
  Cube contradicting;
  /// Both bits of each number that is still open there.
  Cube open;
  /// Where the next cube goes.
  Cube* end;
  /// Whether some cube holds the whole branch.
  bool is_covered = false;
};

/// So many cubes after the end of an array may be overwritten.
inline constexpr std::size_t kSpareCubes = 4;

/// Appends each cube to the branches that it meets. The second may overwrite the cubes themselves.
inline void distribute(Portable /*set*/, const Cube* begin, Cube* end, CubeBranch& first,
                       CubeBranch& second) {
  const auto take = [](Cube cube, CubeBranch& branch) {
    *branch.end = cube;
    branch.end += (cube & branch.contradicting) == 0 ? 1 : 0;
    branch.is_covered |= (cube & (branch.contradicting | branch.open)) == 0;
  };
  for (const Cube* at = begin; at != end; ++at) {
    const Cube cube = *at;
    take(cube, first);
    take(cube, second);
  }
}

#if defined(__x86_64__)
/// For each set of four cubes, the order of eight half-cubes that brings those to the front.
alignas(32) inline constexpr auto kCubesToFront = [] {
  std::array<std::array<std::uint32_t, 8>, 16> orders{};
  for (unsigned kept = 0; kept < orders.size(); ++kept) {
    for (unsigned from = 0, to = 0; from < 8; ++from) {
      if ((kept >> from / 2 & 1) != 0) orders[kept][to++] = from;
    }
  }
  return orders;
}();

[[SYLVER_AVX2]] inline void take_four(const FourWords& cubes, CubeBranch& branch, FourWords& is_covered) {
  const unsigned kept = _mm256_movemask_pd(reinterpret_cast<__m256d>((cubes & branch.contradicting) == 0));
  is_covered |= reinterpret_cast<FourWords>((cubes & (branch.contradicting | branch.open)) == 0);
  const __m256i order = _mm256_load_si256(reinterpret_cast<const __m256i*>(kCubesToFront[kept].data()));
  _mm256_storeu_si256(reinterpret_cast<__m256i*>(branch.end),
                      _mm256_permutevar8x32_epi32(reinterpret_cast<__m256i>(cubes), order));
  branch.end += std::popcount(kept);
}

[[SYLVER_AVX2]] inline void distribute(Avx2 /*set*/, const Cube* begin, Cube* end, CubeBranch& first,
                                       CubeBranch& second) {
  FourWords first_covered{};
  FourWords second_covered{};
  FourWords cubes;
  const Cube* at = begin;
  for (; end - at > 4; at += 4) {
    std::memcpy(&cubes, at, sizeof(cubes));
    take_four(cubes, first, first_covered);
    take_four(cubes, second, second_covered);
  }
  // What lies beyond the end becomes a cube that meets no branch.
  using FourCounts = std::int64_t __attribute__((vector_size(32)));
  std::memcpy(&cubes, at, sizeof(cubes));
  cubes |= reinterpret_cast<FourWords>(FourCounts{1, 2, 3, 4} > end - at);
  take_four(cubes, first, first_covered);
  take_four(cubes, second, second_covered);
  first.is_covered = _mm256_movemask_pd(reinterpret_cast<__m256d>(first_covered)) != 0;
  second.is_covered = _mm256_movemask_pd(reinterpret_cast<__m256d>(second_covered)) != 0;
}
#endif

/// A set of the keys of up to kBits open numbers, with a bit for each.
struct alignas(64) TruthTable {
  static constexpr int kBits = 9;
  static constexpr Key kKeys = 1 << kBits;
  static constexpr int kWords = kKeys / kWordBits;

  std::array<FourWords, kWords / 4> parts{};

  Word word(int index) const { return parts[index / 4][index % 4]; }
  void add(const TruthTable& other) {
#pragma GCC unroll 4
    for (std::size_t i = 0; i < parts.size(); ++i) parts[i] |= other.parts[i];
  }
  void add_complement(const TruthTable& other) {
    for (std::size_t i = 0; i < parts.size(); ++i) parts[i] |= ~other.parts[i];
  }
};

class TruthTables {
 public:
  static const TruthTables& get();

  /// Adds the keys of a cube over kBits numbers.
  void add_cube(TruthTable& table, Cube cube) const {
    // Each group's part of the cube is moved to where it is an offset in bytes, which saves a shift.
    static_assert(sizeof(TruthTable) == kGroupCubes);
    constexpr Cube kOffsets = (kGroupCubes - 1) * sizeof(TruthTable);
    const auto of_group = [&](int group, Cube offset) -> const TruthTable& {
      return *reinterpret_cast<const TruthTable*>(reinterpret_cast<const char*>(&of_group_[group]) +
                                                  (offset & kOffsets));
    };
    const TruthTable& low = of_group(0, std::rotl(cube, 2 * kGroupBits));
    const TruthTable& middle = of_group(1, cube);
    const TruthTable& high = of_group(2, std::rotr(cube, 2 * kGroupBits));
#pragma GCC unroll 4
    for (std::size_t i = 0; i < table.parts.size(); ++i)
      table.parts[i] |= low.parts[i] & middle.parts[i] & high.parts[i];
  }

  /// The keys that have more than so many bits.
  const TruthTable& longer_than(int bits) const { return longer_[bits]; }
  const TruthTable& with_more_gaps_than(int gaps) const { return more_gaps_[gaps]; }

 private:
  /// The numbers are taken in three groups of three, and a cube has two bits for each.
  static constexpr int kGroupBits = 3;
  static constexpr Cube kGroupCubes = 1 << 2 * kGroupBits;
  static_assert(TruthTable::kBits == 3 * kGroupBits);

  TruthTables();

  std::array<std::array<TruthTable, kGroupCubes>, 3> of_group_;
  std::array<TruthTable, TruthTable::kBits + 1> longer_;
  std::array<TruthTable, TruthTable::kBits + 1> more_gaps_;
};

}  // namespace sylver::finite
