// Finds the P-positions of one bucket.
//
// It is given cubes that hold the positions from which a move outside the bucket wins. It splits them by the
// least open number, which becomes first a member and then a gap. Naming that number leads from the second
// branch to the first, so the P-positions of the first give more cubes for the second. With nine numbers
// left, the cubes are laid over a truth table, and only the positions that none covers are looked at.
#pragma once

#include "engine/finite/cubes.hpp"
#include "engine/finite/work_space.hpp"

namespace sylver::finite {

inline constexpr int kMostBucketBits = 32;

/// A bucket, apart from its cubes.
struct Bucket {
  int bits = 0;
  /// For each bit of a key: itself, and the bits that are members if it is one.
  std::array<Key, kMostBucketBits + 1> eliminates{};
  /// A position of the region has at most so many gaps among the open numbers...
  int most_gaps = 0;
  /// ...and only gaps of one of these keys, unless there are none.
  std::vector<Key> roots;
};

template <class Set>
class BucketSolver {
 public:
  explicit BucketSolver(Reservation& reservation) : reservation_(reservation) {}

  /// The next bucket, to be filled in.
  Bucket& bucket() { return bucket_; }
  /// Where its cubes are to be written.
  Cube* room_for(std::size_t cubes) {
    constexpr std::size_t kPairsOfNumbers = kMostBucketBits * kMostBucketBits / 2;
    return levels_[0].cubes.reserve(cubes + kPairsOfNumbers + kSpareCubes, 0, reservation_);
  }

  /// The keys of the P-positions in the region, ascending.
  std::span<const Key> solve(Cube* end) {
    // Keys that are no semigroups are covered too: a member with a gap directly above it.
    for (int bit = 0; bit < bucket_.bits; ++bit) {
      for (Key above = bucket_.eliminates[bit] ^ Key{1} << bit; above != 0;
           above &= ~bucket_.eliminates[highest_bit(above)])
        *end++ = Cube{2} << 2 * bit | Cube{1} << 2 * highest_bit(above);
    }
    found_ = 0;
    levels_[0].roots = bucket_.roots;
    split(levels_.data(), static_cast<Key>(low_bits(bucket_.bits)), 0, end);
    return {keys_.data(), found_};
  }

 private:
  /// What a branch has. Its gap branch takes these over, and its member branch has the next level.
  struct Level {
    Buffer<Cube> cubes;
    std::vector<Key> roots;
  };

  void split(Level* level, Key open, Key gaps, Cube* end) {
    Set::run([this, level, open, gaps, end] { split_in_turn(level, open, gaps, end); });
  }

  void split_in_turn(Level* level, Key open, Key gaps, Cube* end) {
    const bool has_roots = !level->roots.empty();
    while (std::popcount(open) > TruthTable::kBits) {
      const int bit = highest_bit(open);
      const Key left = open & ~bucket_.eliminates[bit];
      open ^= Key{1} << bit;
      Cube* const begin = level->cubes.data();
      CubeBranch member{Set::spread(bucket_.eliminates[bit]), 3 * Set::spread(left),
                        level[1].cubes.reserve(end - begin + kSpareCubes, 0, reservation_)};
      CubeBranch gap{Cube{2} << 2 * bit, 3 * Set::spread(open), begin};
      distribute(Set(), begin, end, member, gap);

      const std::size_t before = found_;
      if (!member.is_covered) {
        level[1].roots.clear();
        if (has_roots) narrow_roots(level, left);
        split(level + 1, left, gaps, member.end);
      }
      gaps |= Key{1} << bit;
      if (gap.is_covered || (left == 0 && found_ > before) || std::popcount(gaps) > bucket_.most_gaps) return;
      if (has_roots && !keep_roots_with_gap(level->roots, bit)) return;

      const std::size_t kept = gap.end - begin;
      end = level->cubes.reserve(kept + found_ - before + kSpareCubes, kept, reservation_) + kept;
      const Word numbers = Set::spread(left);
      for (const Key key : std::span(keys_.data() + before, found_ - before))
        *end++ = cube_of(Set::spread(key & left), numbers);
    }
    by_table(*level, open, gaps, end);
  }

  // A root that has all the open numbers as gaps leaves nothing to check.
  [[gnu::noinline]] static void narrow_roots(Level* level, Key open) {
    if (std::ranges::none_of(level->roots, [&](Key root) { return (open & ~root) == 0; }))
      level[1].roots = level->roots;
  }

  [[gnu::noinline]] static bool keep_roots_with_gap(std::vector<Key>& roots, int bit) {
    std::erase_if(roots, [&](Key root) { return (root >> bit & 1) == 0; });
    return !roots.empty();
  }

  // It may overwrite the words, and kSpareCubes after them.
  template <class Visit>
  static void for_each_extracted(std::span<Word> words, Word mask, Visit&& visit) {
    if constexpr (Set::kHasPext) {
      for (const Word word : words) visit(Set::extract(word, mask));
    } else {
      Set::extract_all(words, mask);
      for (const Word word : words) visit(word);
    }
  }

  void by_table(const Level& level, Key open, Key gaps, Cube* end) {
    const TruthTables& tables = tables_;
    TruthTable is_n = tables.longer_than(std::popcount(open));
    for_each_extracted({level.cubes.data(), end}, 3 * Set::spread(open),
                       [&](Cube cube) { tables.add_cube(is_n, cube); });

    if (const int most_gaps = bucket_.most_gaps - std::popcount(gaps); most_gaps < TruthTable::kBits)
      is_n.add(tables.with_more_gaps_than(most_gaps));
    if (!level.roots.empty()) {
      TruthTable in_region;
      for (const Key root : level.roots)
        tables.add_cube(in_region, 2 * Set::spread(Set::extract(~root, open)));
      is_n.add_complement(in_region);
    }
    try_uncovered(is_n, open, gaps);
  }

  // About two positions are left for each that is P. It tries their moves among the open numbers, with no
  // branch that depends on the outcome.
  void try_uncovered(const TruthTable& is_n, Key open, Key gaps) {
    std::array<Word, TruthTable::kWords> left;
    unsigned words_left = 0;
#pragma GCC unroll 8
    for (int i = 0; i < TruthTable::kWords; ++i) {
      left[i] = ~is_n.word(i);
      words_left |= (left[i] != 0 ? 1U : 0U) << i;
    }
    if (words_left == 0) return;

    std::array<Word, TruthTable::kBits + kSpareCubes> kept_by_move{};
    Key rest = open;
#pragma GCC unroll 9
    for (int move = 0; move < TruthTable::kBits; ++move, rest &= rest - 1)
      kept_by_move[move] = ~bucket_.eliminates[std::countr_zero(rest)];
    Set::extract_all({kept_by_move.data(), TruthTable::kBits}, open);
    Key* const first = keys_.reserve(found_ + TruthTable::kKeys, found_, reservation_) + found_;
    Key* next = first;
    while (words_left != 0) {
      const int i = std::countr_zero(words_left);
      const Key key = kWordBits * i + std::countr_zero(left[i]);
      left[i] &= left[i] - 1;
      words_left ^= (left[i] == 0 ? 1U : 0U) << i;
      // Naming a member leads to the key itself, which is not marked yet.
      std::uint8_t wins = 0;
#pragma GCC unroll 9
      for (int move = 0; move < TruthTable::kBits; ++move) wins |= is_p_[key & kept_by_move[move]];
      is_p_[key] = wins ^ 1;
      *next = key;
      next += wins ^ 1;
    }
    for (Key& key : std::span(first, next)) {
      is_p_[key] = 0;
      key = gaps | static_cast<Key>(Set::deposit(key, open));
    }
    found_ += next - first;
  }

  Reservation& reservation_;
  const TruthTables& tables_ = TruthTables::get();
  Bucket bucket_;
  std::array<Level, kMostBucketBits - TruthTable::kBits + 1> levels_;
  Buffer<Key> keys_;
  std::size_t found_ = 0;
  /// Within one truth table, and otherwise all zero.
  std::array<std::uint8_t, TruthTable::kKeys> is_p_{};
};

}  // namespace sylver::finite
