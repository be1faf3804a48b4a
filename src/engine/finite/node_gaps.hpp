// The gaps at a node of the sweep's tree, laid out so that the keys of a bucket can be cut from them.
#pragma once

#include <algorithm>
#include <cstring>

#include "base/machine/bit_moves.hpp"
#include "semigroup/gaps.hpp"

namespace sylver::finite {

/// A position in a bucket. It has a bit for each open number, the least highest, which is set for a gap.
using Key = std::uint32_t;

/// A set of numbers among kWidth consecutive ones. The least of those has the highest bit of the last word.
struct Window {
  static constexpr int kWords = 4;
  static constexpr int kWidth = kWords * kWordBits;

  std::array<Word, kWords> words;

  int count() const {
    int sum = 0;
    for (const Word word : words) sum += std::popcount(word);
    return sum;
  }

  /// With this window as the open numbers, the key of those that are in `set`.
  template <class Set>
  [[gnu::always_inline]] Key key_of(const Window& set) const {
    Word key = 0;
#pragma GCC unroll 4
    for (int i = kWords - 1; i >= 0; --i)
      key = key << std::popcount(words[i]) | Set::extract(set.words[i], words[i]);
    return static_cast<Key>(key);
  }

  /// How far into the window the number lies that has this bit of a key.
  template <class Set>
  [[gnu::always_inline]] int offset_of(int bit) const {
    int index = 0;
    int rank = bit;
#pragma GCC unroll 4
    for (int i = 0; i + 1 < kWords; ++i) {
      bit -= std::popcount(words[i]);
      index += bit >= 0 ? 1 : 0;
      rank = bit >= 0 ? bit : rank;
    }
    return kWidth - 1 - kWordBits * index - Set::select(words[index], rank);
  }

  /// Visits the offset of each number, in the order of their bits in a key.
  template <class Visit>
  void for_each_offset(Visit&& visit) const {
    for (int i = 0; i < kWords; ++i) {
      for (Word rest = words[i]; rest != 0; rest &= rest - 1)
        visit(kWidth - 1 - kWordBits * i - std::countr_zero(rest));
    }
  }
};

/// The gaps of a semigroup, with larger numbers in lower bits. Negative numbers count as gaps, so n is still
/// a gap after the move x exactly if n, n - x, n - 2x, ... all are.
class NodeGaps {
 public:
  /// The gaps include 1. Sets that meet in one operation have the same `largest`, and no gap above it.
  NodeGaps(const Gaps& gaps, int largest)
      : words_((largest + 2 * kPadding) / kWordBits),
        zero_(largest + kPadding),
        last_(gaps.highest()),
        has_small_member_((~gaps).above(0).lowest() < Window::kWidth) {
    std::fill(words_.begin() + zero_ / kWordBits + 1, words_.end(), ~Word{0});
    words_[zero_ / kWordBits] = ~Word{1} << zero_ % kWordBits;
    gaps.for_each([&](int gap) { words_[bit_of(gap) / kWordBits] |= Word{1} << bit_of(gap) % kWordBits; });
  }

  static std::size_t bytes_for(int largest) { return sizeof(NodeGaps) + (largest + 2 * kPadding) / 8; }

  /// The Frobenius number.
  int last() const { return last_; }
  bool has(int number) const {
    return (words_[bit_of(number) / kWordBits] >> bit_of(number) % kWordBits & 1) != 0;
  }

  /// Whether one of the gaps is still a gap after the move.
  bool has_after(int move, int gap) const {
    for (int sum = move; sum <= gap && has(sum); sum += move) {
      if (!has(gap - sum)) return false;
    }
    return true;
  }

  /// The gaps from `start` on.
  Window window(int start) const { return window_after(0, start, 0); }

  /// The gaps from `start` on after the move, which is exact up to `end`. The multiples of the move matter
  /// only until one is a member. The move 0 changes nothing.
  Window window_after(int move, int start, int end) const {
    FourWords gaps = ~FourWords{};
    keep_gaps(gaps, start);
    end = std::min(end, start + Window::kWidth);
    for (int sum = move; sum <= end && has(sum); sum += move) keep_gaps(gaps, start - sum);
    return {{gaps[0], gaps[1], gaps[2], gaps[3]}};
  }

  /// The least gap above a number that is below last().
  int next_above(int number) const {
    const unsigned bit = bit_of(number + 1);
    unsigned i = bit / kWordBits;
    Word bits = words_[i] & ~Word{0} >> (kWordBits - 1 - bit % kWordBits);
    while (bits == 0) bits = words_[--i];
    return zero_ - static_cast<int>(i) * kWordBits - highest_bit(bits);
  }

  int count_above(int number) const {
    if (number >= last_) return 0;
    const unsigned bit = bit_of(number);
    int sum = std::popcount(words_[bit / kWordBits] & low_bits(bit % kWordBits));
    for (unsigned i = bit_of(last_) / kWordBits; i < bit / kWordBits; ++i) sum += std::popcount(words_[i]);
    return sum;
  }

  /// Whether all its gaps above `number` are gaps of `other`.
  bool is_within(const NodeGaps& other, int number) const {
    const unsigned bit = bit_of(number);
    for (unsigned i = bit_of(last_) / kWordBits; i < bit / kWordBits; ++i) {
      if ((words_[i] & ~other.words_[i]) != 0) return false;
    }
    return (words_[bit / kWordBits] & ~other.words_[bit / kWordBits] & low_bits(bit % kWordBits)) == 0;
  }

  /// Becomes `from` after the move. Below `agreed` it has the gaps of `from` already.
  void assign_after(const NodeGaps& from, int move, int agreed = 0) {
    const unsigned high = bit_of(move) / kWordBits;
    std::copy(&from.words_[high + 1], &from.words_[bit_of(agreed) / kWordBits + 1], &words_[high + 1]);
    const unsigned low = move >= Window::kWidth ? add_large_move(from, move) : add_small_move(from, move);
    for (unsigned i = bit_of(last_) / kWordBits; i < low; ++i) words_[i] = 0;
    unsigned i = low;
    while (words_[i] == 0) ++i;
    last_ = zero_ - static_cast<int>(i) * kWordBits - std::countr_zero(words_[i]);
  }

 private:
  /// A window may start its own width below 0, and reads one word more than it has.
  static constexpr int kPadding = Window::kWidth + 3 * kWordBits;

  unsigned bit_of(int number) const { return zero_ - number; }

  /// Clears those of `gaps` that are not set in the four words that start `bit` bits into `words`.
  static void keep_set(FourWords& gaps, const Word* words, unsigned bit) {
    FourWords low;
    FourWords high;
    std::memcpy(&low, words + bit / kWordBits, sizeof(low));
    std::memcpy(&high, words + bit / kWordBits + 1, sizeof(high));
    gaps &= low >> bit % kWordBits | high << 1 << (kWordBits - 1 - bit % kWordBits);
  }
  void keep_gaps(FourWords& gaps, int start) const {
    keep_set(gaps, words_.data(), bit_of(start + Window::kWidth - 1));
  }

  // Keeps those gaps n in four words of `gaps` for which n - step is a gap of `earlier`. Returns whether any.
  bool add_sums(unsigned index, const Word* gaps, const Word* earlier, int step) {
    FourWords kept;
    std::memcpy(&kept, gaps + index, sizeof(kept));
    keep_set(kept, earlier + index, step);
    std::memcpy(&words_[index], &kept, sizeof(kept));
    return (kept[0] | kept[1] | kept[2] | kept[3]) != 0;
  }

  // These two return the lowest word that they have written. Doubling the step adds all multiples of the move
  // in a few passes. Words that a pass overshoots stay as they are, since there n - step is negative.
  unsigned add_small_move(const NodeGaps& from, int move) {
    const unsigned low = bit_of(from.last_) / kWordBits;
    const Word* gaps = from.words_.data();
    for (int step = move; step <= from.last_ && from.has(step); step *= 2, gaps = words_.data()) {
      for (unsigned i = low; i <= bit_of(step) / kWordBits; i += Window::kWords)
        add_sums(i, gaps, gaps, step);
    }
    return low;
  }

  // One pass up the numbers will do, since n - move is finished before n. It ends after a window of members.
  unsigned add_large_move(const NodeGaps& from, int move) {
    unsigned i = bit_of(move) / kWordBits + 1;
    for (bool may_have_more = true; may_have_more && i > bit_of(from.last_) / kWordBits;) {
      i -= Window::kWords;
      may_have_more = add_sums(i, from.words_.data(), words_.data(), move) || !has_small_member_;
    }
    return i;
  }

  std::vector<Word> words_;
  /// The bit of the number 0.
  int zero_;
  int last_;
  /// Whether some member is below the width of a window, so that a window without gaps has none after it.
  bool has_small_member_;
};

}  // namespace sylver::finite
