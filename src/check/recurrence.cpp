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
#pragma GCC unroll 6
  for (Number half = 32; half > 0; half /= 2, low_bits ^= low_bits << half) {
    for (Number start = 0; start < 64; start += 2 * half) {
      for (Number upper = start; upper < start + half; ++upper) {
        for (Number column = 0; column < block_words * words; ++column) {
          const Word difference = (tile[upper][column] >> half ^ tile[upper + half][column]) & low_bits;
          tile[upper][column] ^= difference << half;
          tile[upper + half][column] ^= difference;
        }
      }
    }
  }
}

using Block = std::array<Word, block_words>;

// Finds the shapes in which some child is P, and those in which it is also the same position.
CHECK_INLINE void follow_even_moves(const ShapeTables& tables, const Lane& lane, Number row, Number block,
                                    const Word* outcomes, Block& reaches_p, Block& same_as_p) {
  for (const Lane::Child& child : lane.children) {
    if (child.rows <= row) break;
    const Word* is_p = outcomes + child.place * block_words;
    for (Number w = 0; w < block_words; ++w) reaches_p[w] |= is_p[w];
    if (child.gap < 2 * row + 1) continue;
    const Word* is_same = tables.with_sum(block, child.gap - (2 * row + 1));
    for (Number w = 0; w < block_words; ++w) same_as_p[w] |= is_p[w] & is_same[w];
  }
}

// Finishes one shape in all lanes, given what its even moves found. V replaces `even_reaches_p`.
template <Number words>
CHECK_INLINE void follow_odd_moves(const ShapeTables& tables, const Batch& batch, Number shape,
                                   Word* even_reaches_p, const Word* even_same_as_p, Word* entries) {
  const Number m = tables.multiplicity();
  const Reads* reads = tables.reads_of(shape);
  std::array<Word, words> reaches_p, same_as_p, is_p;
  for (Number k = 0; k < words; ++k) reaches_p[k] = even_reaches_p[k];
  for (Number k = 0; k < words; ++k) same_as_p[k] = even_same_as_p[k];
  for (Number c = 0; c < m; ++c) {
    const Word* next = entries + reads[c].next * words;
    const Word* same = entries + reads[c].same * words;
    const Word* is_same = batch.containing.data() + reads[c].excess * words;
    for (Number k = 0; k < words; ++k) reaches_p[k] |= next[k];
    for (Number k = 0; k < words; ++k) same_as_p[k] |= same[k] & is_same[k];
  }
  for (Number k = 0; k < words; ++k) is_p[k] = ~reaches_p[k] | same_as_p[k];

  for (Number k = 0; k < words; ++k) even_reaches_p[k] = is_p[k];
  for (Number k = 0; k < words; ++k) entries[tables.outcome_entry(shape) * words + k] = is_p[k];
  for (Number c = 0; c < m; ++c) {
    std::array<Word, words> line;
    for (Number k = 0; k < words; ++k) line[k] = is_p[k] | entries[reads[c].next * words + k];
    for (Number k = 0; k < words; ++k) entries[tables.line_entry(c, shape) * words + k] = line[k];
  }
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
    Block reaches_p{};
    Block same_as_p{};
    follow_even_moves(tables, lane, row, block, outcomes.of(row, block), reaches_p, same_as_p);
    for (Number w = 0; w < block_words; ++w) tile[l][w * words + k] = reaches_p[w];
    if (2 * row + 1 > tables.frobenius()) return;
    for (Number w = 0; w < block_words; ++w) same_tile[l][w * words + k] = same_as_p[w];
    has_aliases = true;
  });
  transpose<words>(tile);
  if (has_aliases) transpose<words>(same_tile);

  const Number first = block * block_shapes;
  const Number count = std::min(block_shapes, tables.shape_count() - first);
  for (Number n = 0; n < count; ++n) {
    const Number column = n / 64 * words;
    follow_odd_moves<words>(tables, batch, first + n, &tile[n % 64][column], &same_tile[n % 64][column],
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
