// A chunk of 512 shapes for the lanes of a batch, which has to be read in two ways. Even moves stay in a
// shape, and want it by lane: 8 words with a bit for each shape. Odd moves stay in a part, and want it by
// shape: the batch's words, with a bit for each lane.
//
// Transposing exchanges the bits of a lane's number with those of a shape's, one pair after another, in
// place. Write the lane as (g, i) and the shape as (k, b), with g and k the words, and i and b the bits:
//
//   by lane     group g, line i, word k, bit b
//   by shape    group k mod G, line b, word k - (k mod G) + g, bit i      for a batch of G words
#pragma once

#include <cstring>
#include <utility>

#include "engine/planes/odd_lines.hpp"

namespace sylver::plane {

template <std::size_t Words>
struct VectorOf {
  // NOLINTNEXTLINE(modernize-use-using): GCC drops the attribute of an alias with a dependent size.
  typedef Word Type __attribute__((vector_size(Words * sizeof(Word)), may_alias));
};
template <std::size_t Words>
using Vector = typename VectorOf<Words>::Type;

template <std::size_t Words>
Vector<Words>& vector_at(Word* words) {
  return *reinterpret_cast<Vector<Words>*>(words);
}
template <std::size_t Words>
const Vector<Words>& vector_at(const Word* words) {
  return *reinterpret_cast<const Vector<Words>*>(words);
}

/// Groups are a line more than 4 KiB apart, or they would all compete for the same places in the cache.
inline constexpr std::size_t kGroupWords = (kWordBits + 1) * kChunkWords;

inline Word* of_lane(Word* matrix, std::size_t lane) {
  return matrix + lane / kWordBits * kGroupWords + lane % kWordBits * kChunkWords;
}

/// Of the first of the 64 shapes in word `word` of a chunk. The others follow, kChunkWords apart.
template <std::size_t BatchWords>
Word* of_shapes(Word* matrix, std::size_t word) {
  return matrix + word % BatchWords * kGroupWords + word / BatchWords * BatchWords;
}

/// With vectors of `Width` words.
template <std::size_t Width>
class Transposer {
 public:
  /// It is its own inverse.
  template <std::size_t BatchWords>
  static void transpose(Word* matrix) {
    for (std::size_t group = 0; group < BatchWords; ++group) {
      exchange_three_bits<8>(matrix + group * kGroupWords);
      exchange_three_bits<1>(matrix + group * kGroupWords);
    }
    if constexpr (BatchWords > 1) {
      for (std::size_t line = 0; line < kWordBits; ++line)
        exchange_words<BatchWords>(matrix + line * kChunkWords);
    }
  }

 private:
  using Words = Vector<Width>;

  template <int Distance>
  static void exchange_bits(Words& low, Words& high) {
    constexpr Word kLowHalves = ~Word{0} / ((Word{1} << Distance) + 1);
    const Words difference = (low >> Distance ^ high) & kLowHalves;
    low ^= difference << Distance;
    high ^= difference;
  }

  // Eight lines that are `Distance` apart fit into the registers.
  template <int Distance>
  static void exchange_three_bits(Word* group) {
    for (std::size_t eighth = 0; eighth < 8; ++eighth) {
      for (std::size_t word = 0; word < kChunkWords; word += Width) {
        Word* const first = group + eighth * (8 / Distance) * kChunkWords + word;
        Words lines[8];
#pragma GCC unroll 8
        for (int line = 0; line < 8; ++line)
          lines[line] = vector_at<Width>(first + line * Distance * kChunkWords);
#pragma GCC unroll 4
        for (int pair = 0; pair < 4; ++pair) exchange_bits<4 * Distance>(lines[pair], lines[pair + 4]);
#pragma GCC unroll 4
        for (int pair = 0; pair < 4; ++pair)
          exchange_bits<2 * Distance>(lines[pair + (pair & 2)], lines[pair + (pair & 2) + 2]);
#pragma GCC unroll 4
        for (int pair = 0; pair < 4; ++pair) exchange_bits<Distance>(lines[2 * pair], lines[2 * pair + 1]);
#pragma GCC unroll 8
        for (int line = 0; line < 8; ++line)
          vector_at<Width>(first + line * Distance * kChunkWords) = lines[line];
      }
    }
  }

  template <std::size_t Distance, std::size_t... Index>
  static void exchange_within(Words& low, Words& high, std::index_sequence<Index...> /*words*/) {
#if defined(__clang__)
    const Words first =
        __builtin_shufflevector(low, high, (Index & Distance ? Width + Index - Distance : Index)...);
    high = __builtin_shufflevector(low, high, (Index & Distance ? Width + Index : Index + Distance)...);
#else
    const Words first =
        __builtin_shuffle(low, high, Words{(Index & Distance ? Width + Index - Distance : Index)...});
    high = __builtin_shuffle(low, high, Words{(Index & Distance ? Width + Index : Index + Distance)...});
#endif
    low = first;
  }

  // A square of words is transposed as its smaller squares are, each the size of a vector at most.
  template <std::size_t BatchWords>
  static void exchange_words(Word* line) {
    constexpr std::size_t kSide = std::min(BatchWords, Width);
    constexpr std::size_t kSquares = BatchWords / kSide;
    const auto at = [&](std::size_t word, std::size_t down, std::size_t across, std::size_t group) -> Words& {
      return vector_at<Width>(line + (down * kSide + group) * kGroupWords + word + across * Width);
    };
#pragma GCC unroll 4
    for (std::size_t word = 0; word < kChunkWords; word += kSquares * Width) {
      Words squares[kSquares][kSquares][kSide];
#pragma GCC unroll 16
      for (std::size_t square = 0; square < kSquares * kSquares; ++square) {
        Words(&groups)[kSide] = squares[square % kSquares][square / kSquares];
#pragma GCC unroll 8
        for (std::size_t group = 0; group < kSide; ++group)
          groups[group] = at(word, square / kSquares, square % kSquares, group);
        exchange_groups<kSide / 2>(groups);
      }
#pragma GCC unroll 16
      for (std::size_t square = 0; square < kSquares * kSquares; ++square) {
#pragma GCC unroll 8
        for (std::size_t group = 0; group < kSide; ++group)
          at(word, square / kSquares, square % kSquares, group) =
              squares[square / kSquares][square % kSquares][group];
      }
    }
  }

  template <std::size_t Distance, std::size_t Side>
  static void exchange_groups(Words (&groups)[Side]) {
#pragma GCC unroll 8
    for (std::size_t group = 0; group < Side; ++group) {
      if ((group & Distance) == 0)
        exchange_within<Distance>(groups[group], groups[group + Distance], std::make_index_sequence<Width>());
    }
    if constexpr (Distance > 1) exchange_groups<Distance / 2>(groups);
  }
};

}  // namespace sylver::plane
