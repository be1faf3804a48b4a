#include "recurrence.hpp"

#include <array>

// All is inlined into compute_block, so that it is compiled once for each set of instructions.
#define CHECK_INLINE [[gnu::always_inline]] inline

namespace check {
namespace {

// A bit for each lane and each shape of a block. Every column of words is a square of 64 by 64 bits.
//
//   by shapes:  lane 64k + l, shape 64w + s  is bit s of  tile[l][w * words + k]
//   by lanes:                                is bit l of  tile[s][w * words + k]
template <Number words>
using Tile = std::array<std::array<Word, block_words * words>, 64>;

// Turns either form into the other. It swaps the upper right and lower left quarters of each square, and then
// does the same within all four quarters.
template <Number words>
CHECK_INLINE void transpose(Tile<words>& tile) {
  Word low_bits = ~Word{0} >> 32;
  for (Number half = 32; half > 0; half /= 2, low_bits ^= low_bits << half) {
    for (Number start = 0; start < 64; start += 2 * half) {
      for (Number upper = start; upper < start + half; ++upper) {
#pragma omp simd
        for (Number column = 0; column < block_words * words; ++column) {
          const Word difference = (tile[upper][column] >> half ^ tile[upper + half][column]) & low_bits;
          tile[upper][column] ^= difference << half;
          tile[upper + half][column] ^= difference;
        }
      }
    }
  }
}

// The loops over a few words. They are marked, since g++ would else unroll them and vectorise those around them.
template <std::size_t words>
CHECK_INLINE void copy_words(Word* to, const Word* from) {
#pragma omp simd
  for (std::size_t k = 0; k < words; ++k) to[k] = from[k];
}

template <std::size_t words>
CHECK_INLINE void set_or(Word* to, const Word* a, const Word* b) {
#pragma omp simd
  for (std::size_t k = 0; k < words; ++k) to[k] = a[k] | b[k];
}

template <std::size_t words>
CHECK_INLINE void add_and(Word* to, const Word* a, const Word* b) {
#pragma omp simd
  for (std::size_t k = 0; k < words; ++k) to[k] |= a[k] & b[k];
}

// Finds the shapes in which some child is P, and those in which it is also the same position.
CHECK_INLINE void follow_even_moves(const ShapeTables& tables, const Lane& lane, Number row, Number block,
                                    const Word* outcomes, const Word* ahead, Word* reaches_p, Word* same_as_p) {
  const bool has_aliases = 2 * row + 1 <= tables.frobenius();
  for (const Lane::Child& child : lane.children) {
    if (child.rows <= row) break;
    const Word* is_p = outcomes + child.place * block_words;
    __builtin_prefetch(ahead + child.place * block_words, 0, 2);
    set_or<block_words>(reaches_p, reaches_p, is_p);
    if (has_aliases) add_and<block_words>(same_as_p, is_p, tables.with_sum(block, child.gap - (2 * row + 1)));
  }
}

// Finishes one shape in all lanes, given what its even moves found. V replaces `even_reaches_p`.
template <Number words>
CHECK_INLINE void follow_odd_moves(const Reads* reads, Number m, Number shape_count, Number shape, const Word* containing,
                                   Word* even_reaches_p, const Word* even_same_as_p, Word* entries) {
  alignas(32) Word reaches_p[words], is_p[words];
  copy_words<words>(reaches_p, even_reaches_p);
  copy_words<words>(is_p, even_same_as_p);
  for (Number c = 0; c < m; ++c) {
    set_or<words>(reaches_p, reaches_p, entries + reads[c].next * words);
    add_and<words>(is_p, entries + reads[c].same * words, containing + reads[c].excess * words);
  }
#pragma omp simd
  for (Number k = 0; k < words; ++k) is_p[k] |= ~reaches_p[k];

  copy_words<words>(even_reaches_p, is_p);
  Word* entry = entries + shape * words;
  for (Number c = 0; c < m; ++c, entry += shape_count * words) set_or<words>(entry, is_p, entries + reads[c].next * words);
  copy_words<words>(entry, is_p);
}

template <Number words>
CHECK_INLINE void compute_tile(const ShapeTables& tables, const Batch& batch, Number step, Number block,
                               Outcomes& outcomes, Word* entries) {
  const auto for_each_running_lane = [&](const auto& work) __attribute__((always_inline)) {
    for (Number number = 0; number < std::ssize(batch.lanes); ++number) {
      const Lane& lane = batch.lanes[number];
      const Number row = step - lane.lag;
      if (row >= 1 && row < lane.rows) work(lane, row, number % 64, number / 64);
    }
  };

  // A lane that is not running seems to reach a P-cell from every shape. So its V is 0.
  alignas(64) Tile<words> tile;
  alignas(64) Tile<words> same_tile{};
  for (auto& line : tile) line.fill(~Word{0});
  bool has_aliases = false;
  for_each_running_lane([&](const Lane& lane, Number row, Number l, Number k) __attribute__((always_inline)) {
    alignas(32) Word reaches_p[block_words] = {};
    alignas(32) Word same_as_p[block_words] = {};
    follow_even_moves(tables, lane, row, block, outcomes.of(row, block), outcomes.of(row, std::min(block + 1, tables.block_count() - 1)), reaches_p, same_as_p);
    for (Number w = 0; w < block_words; ++w) tile[l][w * words + k] = reaches_p[w];
    if (2 * row + 1 > tables.frobenius()) return;
    for (Number w = 0; w < block_words; ++w) same_tile[l][w * words + k] = same_as_p[w];
    has_aliases = true;
  });
  transpose<words>(tile);
  if (has_aliases) transpose<words>(same_tile);

  const Number first = block * block_shapes;
  const Number count = std::min(block_shapes, tables.shape_count() - first);
  const Number m = tables.multiplicity(), shape_count = tables.shape_count();
  const Reads* reads = tables.reads_of(first);
  const Word* containing = batch.containing.data();
  for (Number n = 0; n < count; ++n) {
    const Number column = n / 64 * words;
    follow_odd_moves<words>(reads + n * m, m, shape_count, first + n, containing, &tile[n % 64][column], &same_tile[n % 64][column],
                            entries);
  }

  transpose<words>(tile);
  for_each_running_lane([&](const Lane& lane, Number row, Number l, Number k) __attribute__((always_inline)) {
    Word* is_p = outcomes.of(row, block) + lane.place * block_words;
    for (Number w = 0; w < block_words; ++w) is_p[w] = tile[l][w * words + k];
  });
}

template <class... Arguments>
CHECK_INLINE void compute_portably(Number words, Arguments&... arguments) {
  if (words == 1) {
    compute_tile<1>(arguments...);
  } else {
    compute_tile<wide_batch_words>(arguments...);
  }
}

#ifdef __x86_64__
template <class... Arguments>
[[gnu::target("avx2")]] void compute_with_avx2(Number words, Arguments&... arguments) {
  compute_portably(words, arguments...);
}
#endif

}  // namespace

void compute_block(const ShapeTables& tables, const Batch& batch, Number step, Number block,
                   Outcomes& outcomes, Word* entries) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2"))
    return compute_with_avx2(batch.words, tables, batch, step, block, outcomes, entries);
#endif
  compute_portably(batch.words, tables, batch, step, block, outcomes, entries);
}

}  // namespace check
