// Sets of small natural numbers: n is bit n mod 64 of word n / 64. Sums beyond the last word are dropped.
#pragma once

#include <algorithm>
#include <bit>
#include <span>

#include "support.hpp"

namespace check {

using Word = std::uint64_t;
using Bits = Vector<Word>;
using BitsView = std::span<const Word>;

inline Number bit_count(BitsView set) { return 64 * std::ssize(set); }

inline bool has(BitsView set, Number n) {
  return n >= 0 && n < bit_count(set) && (set[n / 64] >> (n % 64) & 1) != 0;
}

inline void insert(Bits& set, Number n) { set[n / 64] |= Word{1} << (n % 64); }

inline void complement(Bits& set) {
  for (Word& word : set) word = ~word;
}

// Most sets have one or two words, for which a call of memcmp would take longer.
inline bool is_same(BitsView a, BitsView b) {
  return std::ranges::equal(a, b, [](Word x, Word y) { return x == y; });
}

// An order for sets as the keys of a map.
struct SetOrder {
  bool operator()(BitsView a, BitsView b) const { return std::ranges::lexicographical_compare(a, b); }
};

// One word of the set n + A.
inline Word shifted_word(BitsView a, std::size_t n, std::size_t word) {
  if (word < n / 64) return 0;
  const std::size_t source = word - n / 64;
  const Word carry = source > 0 && n % 64 > 0 ? a[source - 1] >> (64 - n % 64) : 0;
  return a[source] << (n % 64) | carry;
}

// Unites the set with n + A. It goes downwards, so A may be the set itself.
inline void unite_shifted(Bits& set, BitsView a, Number n) {
  for (std::size_t word = set.size(); word-- > 0;) set[word] |= shifted_word(a, n, word);
}

// Replaces A by A + ℕn, for n > 0. Each step doubles the number of multiples of n that have been added.
inline void add_multiples(Bits& a, Number n) {
  for (Number step = n; step < bit_count(a); step *= 2) unite_shifted(a, a, step);
}

// The least number in n + A that is not in B, or -1.
inline Number least_outside(BitsView a, Number n, BitsView b) {
  for (std::size_t word = 0; word < b.size(); ++word) {
    const Word outside = shifted_word(a, n, word) & ~b[word];
    if (outside != 0) return 64 * word + std::countr_zero(outside);
  }
  return -1;
}

// A hash table that finds a set in a collection, which has size() and operator[]. Sets are compared in full.
class Index {
 public:
  static constexpr std::int32_t absent = -1;

  Index() = default;
  template <class Sets>
  explicit Index(const Sets& sets) {
    if (sets.size() > INT32_MAX) throw std::bad_alloc();
    slots_.assign(sets.size() + sets.size() / 2 + 1, absent);
    for (std::int32_t row = 0; row < sets.size(); ++row) slots_[slot(sets, sets[row])] = row;
  }

  template <class Sets>
  std::int32_t find(const Sets& sets, BitsView set) const {
    return slots_[slot(sets, set)];
  }

 private:
  template <class Sets>
  std::size_t slot(const Sets& sets, BitsView set) const {
    Word hash = 0;
    for (const Word word : set) {
      hash ^= word;
      hash = (hash ^ hash >> 32) * 0x9e3779b97f4a7c15;
      hash = (hash ^ hash >> 29) * 0xbf58476d1ce4e5b9;
    }
    // The upper half of the hash, as a fraction of 2^32, says how far into the table to start.
    std::size_t at = (hash >> 32) * slots_.size() >> 32;
    while (slots_[at] != absent && !is_same(sets[slots_[at]], set)) at = at + 1 < slots_.size() ? at + 1 : 0;
    return at;
  }

  Vector<std::int32_t> slots_;
};

}  // namespace check
