#include "recurrence.hpp"

#include <array>

// All is inlined, so that it is compiled once for each set of instructions.
#define CHECK_INLINE [[gnu::always_inline]] inline

namespace check {
namespace {

// Operations on a few words. Only such loops are marked to be vectorised.
template <Number words>
CHECK_INLINE void assign(Word* to, const Word* from) {
#pragma omp simd
  for (Number k = 0; k < words; ++k) to[k] = from[k];
}

template <Number words>
CHECK_INLINE void assign_or(Word* to, const Word* a, const Word* b) {
#pragma omp simd
  for (Number k = 0; k < words; ++k) to[k] = a[k] | b[k];
}

template <Number words>
CHECK_INLINE void add_common(Word* to, const Word* a, const Word* b) {
#pragma omp simd
  for (Number k = 0; k < words; ++k) to[k] |= a[k] & b[k];
}

template <Number words>
CHECK_INLINE void add_complement(Word* to, const Word* a) {
#pragma omp simd
  for (Number k = 0; k < words; ++k) to[k] |= ~a[k];
}

// A bit for each lane of a batch and each shape of a block. A column of words is a square of 64 by 64 bits.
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
      for (Number line = start; line < start + half; ++line) {
        Word* upper = tile[line].data();
        Word* lower = tile[line + half].data();
#pragma omp simd
        for (Number column = 0; column < block_words * words; ++column) {
          const Word difference = (upper[column] >> half ^ lower[column]) & low_bits;
          upper[column] ^= difference << half;
          lower[column] ^= difference;
        }
      }
    }
  }
}

// One step of a batch, on one block of shapes.
template <Number words>
struct BlockStep {
  const ShapeTables& tables;
  const Batch& batch;
  Number step, block;
  Outcomes& outcomes;

  CHECK_INLINE void compute(Word* entries) const {
    // Whether an even move leads to V = 1, and whether an idle one does. In a lane that is not running, the
    // first always holds and the second never, so V is 0.
    alignas(64) Tile<words> tile;
    alignas(64) Tile<words> idle_tile{};
    for (auto& line : tile) line.fill(~Word{0});
    bool has_idle_moves = false;
    for (Number number = 0; number < std::ssize(batch.lanes); ++number) {
      const Lane& lane = batch.lanes[number];
      if (lane.runs_in(step))
        has_idle_moves |=
            follow_even_moves(lane, &tile[number % 64][number / 64], &idle_tile[number % 64][number / 64]);
    }
    transpose<words>(tile);
    if (has_idle_moves) transpose<words>(idle_tile);

    follow_odd_moves(tile, idle_tile, entries);

    transpose<words>(tile);
    for (Number number = 0; number < std::ssize(batch.lanes); ++number) {
      const Lane& lane = batch.lanes[number];
      if (!lane.runs_in(step)) continue;
      Word* is_p = outcomes.of(step - lane.lag, block) + lane.place * block_words;
      for (Number w = 0; w < block_words; ++w) is_p[w] = tile[number % 64][w * words + number / 64];
    }
  }

  // Fills a lane of both tiles, by shapes. Gives false if the row is too late for any even move to be idle.
  CHECK_INLINE bool follow_even_moves(const Lane& lane, Word* tile, Word* idle_tile) const {
    const Number row = step - lane.lag;
    const bool can_be_idle = 2 * row + 1 <= tables.frobenius();
    const Word* all_parts = outcomes.of(row, block);
    const Word* next_block = outcomes.of(row, std::min(block + 1, tables.block_count() - 1));
    alignas(64) Word reaches_p[block_words] = {};
    alignas(64) Word idles_to_p[block_words] = {};
    for (const Lane::Child& child : lane.children) {
      if (child.rows <= row) break;
      __builtin_prefetch(next_block + child.place * block_words, /*for writing*/ 0,
                         /*into the second cache*/ 2);
      const Word* is_p = all_parts + child.place * block_words;
      assign_or<block_words>(reaches_p, reaches_p, is_p);
      if (can_be_idle)
        add_common<block_words>(idles_to_p, is_p, tables.with_sum(block, child.gap - (2 * row + 1)));
    }
    for (Number w = 0; w < block_words; ++w) {
      tile[w * words] = reaches_p[w];
      idle_tile[w * words] = idles_to_p[w];
    }
    return can_be_idle;
  }

  // Takes both tiles by lanes, and leaves V in the first.
  CHECK_INLINE void follow_odd_moves(Tile<words>& tile, const Tile<words>& idle_tile, Word* entries) const {
    const Number m = tables.multiplicity();
    const Number first = block * block_shapes;
    const Number count = std::min(block_shapes, tables.shape_count() - first);
    const Number section = tables.shape_count() * words;
    const Word* containing = batch.containing.data();
    const Reads* reads = tables.reads_of(first);
    for (Number n = 0; n < count; ++n, reads += m) {
      alignas(32) Word reaches_p[words];
      alignas(32) Word is_p[words];
      assign<words>(reaches_p, &tile[n % 64][n / 64 * words]);
      assign<words>(is_p, &idle_tile[n % 64][n / 64 * words]);
      for (Number c = 0; c < m; ++c) {
        assign_or<words>(reaches_p, reaches_p, entries + reads[c].next * words);
        add_common<words>(is_p, entries + reads[c].same * words, containing + reads[c].excess * words);
      }
      add_complement<words>(is_p, reaches_p);

      Word* entry = entries + (first + n) * words;  // R_0 of this shape, then its other R_c, and then its V.
      for (Number c = 0; c < m; ++c, entry += section)
        assign_or<words>(entry, is_p, entries + reads[c].next * words);
      assign<words>(entry, is_p);
      assign<words>(&tile[n % 64][n / 64 * words], is_p);
    }
  }
};

#ifdef __x86_64__
template <Number words>
[[gnu::target("avx2")]] void compute_with_avx2(const BlockStep<words> work, Word* entries) {
  work.compute(entries);
}
#endif

template <Number words>
void compute_on_this_processor(const BlockStep<words> work, Word* entries) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2")) return compute_with_avx2(work, entries);
#endif
  work.compute(entries);
}

}  // namespace

void compute_block(const ShapeTables& tables, const Batch& batch, Number step, Number block,
                   Outcomes& outcomes, Word* entries) {
  if (batch.words == 1) {
    compute_on_this_processor<1>({tables, batch, step, block, outcomes}, entries);
  } else {
    compute_on_this_processor<wide_batch_words>({tables, batch, step, block, outcomes}, entries);
  }
}

}  // namespace check
