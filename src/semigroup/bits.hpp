#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <type_traits>
#include <vector>

namespace sylver {

using Word = std::uint64_t;
inline constexpr int kWordBits = 64;
inline constexpr std::size_t kAnyWidth = 0;

/// A set of small natural numbers: n is bit n % 64 of word n / 64. It has `Words` words, or with kAnyWidth
/// as many as it was made with. Sets that meet in one operation have the same width.
template <std::size_t Words>
class Bits {
 public:
  Bits() = default;

  /// The empty set, with room for the numbers below `width`.
  static Bits with_width(int width) {
    Bits bits;
    if constexpr (Words == kAnyWidth) bits.words_.resize((width + kWordBits - 1) / kWordBits);
    return bits;
  }

  /// The same set with room for the numbers below `width`, less those that find no room.
  template <std::size_t OtherWords>
  static Bits copy_of(const Bits<OtherWords>& other, int width) {
    Bits bits = with_width(width);
    std::copy_n(other.words().begin(), std::min(bits.size(), other.words().size()), bits.words_.begin());
    return bits;
  }

  int width() const { return static_cast<int>(size()) * kWordBits; }
  std::span<const Word> words() const { return words_; }
  std::span<Word> words() { return words_; }

  bool test(int number) const { return (words_[number / kWordBits] >> (number % kWordBits) & 1) != 0; }
  void set(int number) {
    change(number, [](Word& word, Word bit) { word |= bit; });
  }
  void reset(int number) {
    change(number, [](Word& word, Word bit) { word &= ~bit; });
  }
  void flip(int number) {
    change(number, [](Word& word, Word bit) { word ^= bit; });
  }

  bool none() const {
    Word all = 0;
    for (const Word word : words_) all |= word;
    return all == 0;
  }

  int count() const {
    int total = 0;
    for (const Word word : words_) total += std::popcount(word);
    return total;
  }

  /// The least number, or width() if there is none.
  int lowest() const {
    for (std::size_t i = 0; i < size(); ++i) {
      if (words_[i] != 0) return static_cast<int>(i) * kWordBits + std::countr_zero(words_[i]);
    }
    return width();
  }

  /// The largest number, or -1 if there is none.
  int highest() const {
    for (std::size_t i = size(); i-- > 0;) {
      if (words_[i] != 0) return static_cast<int>(i + 1) * kWordBits - 1 - std::countl_zero(words_[i]);
    }
    return -1;
  }

  /// Visits the numbers in ascending order.
  template <class Visit>
  void for_each(Visit&& visit) const {
    if constexpr (Words == 2) {
      for (DoubleWord rest = double_word(); rest != 0; rest &= rest - 1) {
        const auto low = static_cast<Word>(rest);
        visit(std::countr_zero(low) +
              (low == 0 ? std::countr_zero(static_cast<Word>(rest >> kWordBits)) : 0));
      }
      return;
    }
    for (std::size_t i = 0; i < size(); ++i) {
      for (Word rest = words_[i]; rest != 0; rest &= rest - 1) {
        visit(static_cast<int>(i) * kWordBits + std::countr_zero(rest));
      }
    }
  }

  /// The numbers above `bound`, which is at least -1.
  Bits above(int bound) const {
    Bits result = *this;
    for (std::size_t i = 0; i < size(); ++i) {
      const int cut = bound + 1 - static_cast<int>(i) * kWordBits;
      result.words_[i] &= cut >= kWordBits ? 0 : ~Word{0} << std::max(cut, 0);
    }
    return result;
  }

  /// The set of `top` - n, for the numbers n up to `top`.
  Bits reflected(int top) const {
    Bits result = *this;
    for (std::size_t i = 0; i < size(); ++i) result.words_[size() - 1 - i] = reverse(words_[i]);
    return result >> (width() - 1 - top);
  }

  /// Adds `distance`, which is below width(), to every number.
  Bits operator<<(int distance) const {
    if constexpr (Words == 2) return from(double_word() << distance);
    Bits result = with_width(width());
    const std::size_t whole = distance / kWordBits;
    const int part = distance % kWordBits;
    for (std::size_t i = whole; i < size(); ++i) {
      const Word below = i > whole ? words_[i - whole - 1] : 0;
      result.words_[i] = words_[i - whole] << part | below >> 1 >> (kWordBits - 1 - part);
    }
    return result;
  }

  Bits operator>>(int distance) const {
    if constexpr (Words == 2) return from(double_word() >> distance);
    Bits result = with_width(width());
    const std::size_t whole = distance / kWordBits;
    const int part = distance % kWordBits;
    for (std::size_t i = whole; i < size(); ++i) {
      const Word over = i + 1 < size() ? words_[i + 1] : 0;
      result.words_[i - whole] = words_[i] >> part | over << 1 << (kWordBits - 1 - part);
    }
    return result;
  }

  Bits& operator&=(const Bits& other) {
    for (std::size_t i = 0; i < size(); ++i) words_[i] &= other.words_[i];
    return *this;
  }
  Bits& operator|=(const Bits& other) {
    for (std::size_t i = 0; i < size(); ++i) words_[i] |= other.words_[i];
    return *this;
  }
  friend Bits operator&(Bits left, const Bits& right) { return std::move(left &= right); }
  friend Bits operator|(Bits left, const Bits& right) { return std::move(left |= right); }
  friend Bits operator~(Bits bits) {
    for (Word& word : bits.words_) word = ~word;
    return bits;
  }

  bool operator==(const Bits& other) const {
    Word difference = 0;
    for (std::size_t i = 0; i < size(); ++i) difference |= words_[i] ^ other.words_[i];
    return difference == 0;
  }
  bool operator<(const Bits& other) const { return words_ < other.words_; }

  bool is_subset_of(const Bits& other) const {
    Word outside = 0;
    for (std::size_t i = 0; i < size(); ++i) outside |= words_[i] & ~other.words_[i];
    return outside == 0;
  }

 private:
  using DoubleWord = __uint128_t;

  std::size_t size() const { return words_.size(); }

  // Two words stay in registers only if neither is picked by an index.
  template <class Change>
  void change(int number, Change&& change_word) {
    const Word bit = Word{1} << (number % kWordBits);
    if constexpr (Words == 2) {
      const Word low_bit = number < kWordBits ? bit : 0;
      change_word(words_[0], low_bit);
      change_word(words_[1], bit ^ low_bit);
    } else {
      change_word(words_[number / kWordBits], bit);
    }
  }

  DoubleWord double_word() const { return DoubleWord{words_[1]} << kWordBits | words_[0]; }

  static Bits from(DoubleWord both) {
    Bits bits;
    bits.words_ = {static_cast<Word>(both), static_cast<Word>(both >> kWordBits)};
    return bits;
  }

  static Word reverse(Word word) {
    word = (word & 0x5555555555555555) << 1 | (word >> 1 & 0x5555555555555555);
    word = (word & 0x3333333333333333) << 2 | (word >> 2 & 0x3333333333333333);
    word = (word & 0x0f0f0f0f0f0f0f0f) << 4 | (word >> 4 & 0x0f0f0f0f0f0f0f0f);
    return __builtin_bswap64(word);
  }

  std::conditional_t<Words == kAnyWidth, std::vector<Word>, std::array<Word, Words>> words_{};
};

}  // namespace sylver
