#include "engine/planes/tile.hpp"

#include "base/machine/instruction_set.hpp"
#include "engine/planes/bit_matrix.hpp"

namespace sylver::plane {
namespace {

struct alignas(64) BitMatrix {
  Word words[kChunkWords * kGroupWords];
};

/// For a batch of `BatchWords` words, with vectors of `Width`. The multiplicity is 0 if it is not known until
/// the program runs.
template <std::size_t Width, std::size_t BatchWords, int Multiplicity>
class TileSieve {
 public:
  explicit TileSieve(const Tile& tile) : tile_(tile), slots_(tile.odd_slots) {}

  void run() {
    const OddLines::Block& block = tile_.lines.blocks()[tile_.block];
    std::fill_n(slots_, BatchWords, 0);
    for (int lag = 0; lag <= m(); ++lag) copy_in(block.in[lag], tile_.own.in[lag]);
    for (std::size_t index = 0; index < kChunksInBlock; ++index) {
      const std::size_t chunk = tile_.block * kChunksInBlock + index;
      Word* const even_slots = &tile_.even_slots[index * tile_.even_slots.size() / kChunksInBlock];
      read_even_lines(even_slots);
      const bool has_aliases = read_aliases(chunk, even_slots);
      Transposer<Width>::template transpose<BatchWords>(cells_.words);
      has_aliases ? take_steps<true>(chunk) : take_steps<false>(chunk);
      if (chunk == tile_.last_shape / kChunkShapes) note_winners();
      Transposer<Width>::template transpose<BatchWords>(cells_.words);
      write_even_lines(even_slots);
      for (const BatchRow::Watch& watch : tile_.own.watches)
        std::copy_n(of_lane(cells_.words, watch.lane), kChunkWords, watch.outcomes + chunk * kChunkWords);
    }
    for (int lag = 0; lag <= m(); ++lag) copy_out(block.out[lag], tile_.own.out[lag]);
  }

 private:
  /// The lanes of a batch are this many words at a time.
  static constexpr std::size_t kStride = std::min(Width, BatchWords);
  using Lanes = Vector<kStride>;
  using Shapes = Vector<Width>;

  int m() const { return Multiplicity > 0 ? Multiplicity : tile_.lines.multiplicity(); }

  // The index is multiplied by OddLines::kScale already.
  template <class AnyWord>
  static auto& lanes_at(AnyWord* words, std::size_t scaled_index) {
    using Byte = std::conditional_t<std::is_const_v<AnyWord>, const char, char>;
    return vector_at<kStride>(
        reinterpret_cast<AnyWord*>(reinterpret_cast<Byte*>(words) + scaled_index * BatchWords));
  }

  void copy_in(const std::vector<OddLines::Copy>& copies, const Word* entries) {
    Word* const slots = slots_;
    if (entries == nullptr) {
      for (const OddLines::Copy copy : copies)
        std::fill_n(slots + copy.slot / OddLines::kScale * BatchWords, BatchWords, 0);
      return;
    }
#pragma GCC unroll 4
    for (const OddLines::Copy& copy : copies) copy_lanes(entries, copy.entry, slots, copy.slot);
  }

  void copy_out(const std::vector<OddLines::Copy>& copies, Word* entries) {
    const Word* const slots = slots_;
#pragma GCC unroll 4
    for (const OddLines::Copy& copy : copies) copy_lanes(slots, copy.slot, entries, copy.entry);
  }

  static void copy_lanes(const Word* source, std::size_t from, Word* target, std::size_t to) {
#pragma GCC unroll 4
    for (std::size_t word = 0; word < BatchWords; word += kStride)
      lanes_at(target + word, to) = lanes_at(source + word, from);
  }

  // Marks the cells that have an even move to a P-cell. Empty lanes get marks too, so that every bit is
  // defined.
  void read_even_lines(Word* even_slots) {
    const int m = this->m();
    std::fill_n(even_slots, kChunkWords, 0);
    const std::span<const std::uint32_t> steps = tile_.own.even->steps;
    if (steps.size() < 2 * m * BatchWords * kWordBits) std::fill_n(cells_.words, BatchWords * kGroupWords, 0);
    for (const std::uint32_t* step = steps.data(); step != steps.data() + steps.size(); step += 2 * m) {
      Shapes marks[kChunkWords / Width] = {};
#pragma GCC unroll 8
      for (int line = 1; line < m; ++line) {
        const Word* const next = even_slots + std::size_t{step[line]} * kChunkWords;
#pragma GCC unroll 4
        for (std::size_t part = 0; part < kChunkWords / Width; ++part)
          marks[part] |= vector_at<Width>(next + part * Width);
      }
      Word* const cells = of_lane(cells_.words, step[0]);
#pragma GCC unroll 4
      for (std::size_t part = 0; part < kChunkWords / Width; ++part)
        vector_at<Width>(cells + part * Width) = marks[part];
    }
  }

  // An alias is marked, and is P all the same if the child's cell is.
  bool read_aliases(std::size_t chunk, const Word* even_slots) {
    bool has_any = false;
    for (const EvenLines::Alias& alias : tile_.own.even->aliases) {
      const Row sum = alias.gap - 2 * tile_.row - 1;
      if (sum < 0) continue;
      if (!std::exchange(has_any, true)) std::fill_n(p_aliases_.words, BatchWords * kGroupWords, 0);
      const Word* const with_sum = tile_.lines.with_sum(chunk, static_cast<int>(sum));
      const Word* const of_child = even_slots + std::size_t{alias.outcomes_of_child} * kChunkWords;
#pragma GCC unroll 4
      for (std::size_t word = 0; word < kChunkWords; word += Width) {
        const Shapes is_alias = vector_at<Width>(with_sum + word);
        vector_at<Width>(of_lane(cells_.words, alias.lane) + word) |= is_alias;
        vector_at<Width>(of_lane(p_aliases_.words, alias.lane) + word) |=
            is_alias & vector_at<Width>(of_child + word);
      }
    }
    if (has_any) Transposer<Width>::template transpose<BatchWords>(p_aliases_.words);
    return has_any;
  }

  // Turns marks into outcomes.
  template <bool HasAliases>
  void take_steps(std::size_t chunk) {
    const int m = this->m();
    const std::uint32_t* step = tile_.lines.steps(chunk);
    Word* const slots = slots_;
    const Word* const members = tile_.own.batch->members.data();
    for (std::size_t word = 0; word < kChunkWords; ++word) {
      Word* const cells = of_shapes<BatchWords>(cells_.words, word);
      const Word* const p_aliases = of_shapes<BatchWords>(p_aliases_.words, word);
      for (std::size_t bit = 0; bit < kWordBits; ++bit, step += OddLines::kStepParts * m) {
#pragma GCC unroll 4
        for (std::size_t part = 0; part < BatchWords; part += kStride) {
          const std::size_t at = bit * kChunkWords + part;
          take_step<HasAliases>(step, slots + part, members + part, cells + at, p_aliases + at);
        }
      }
    }
  }

  template <bool HasAliases>
  void take_step(const std::uint32_t* step, Word* slots, const Word* members, Word* cell,
                 const Word* p_alias) {
    const int m = this->m();
    const auto index = [&](OddLines::StepPart part, int residue) { return step[part * m + residue]; };
    Lanes next[Multiplicity > 0 ? Multiplicity : kLargestEvenMultiplicity];
    next[0] = lanes_at(slots, index(OddLines::kNextBits, 0));
    Lanes marked = vector_at<kStride>(cell) | next[0];
    Lanes is_p = HasAliases ? vector_at<kStride>(p_alias) : Lanes{};
#pragma GCC unroll 8
    for (int residue = 1; residue < m; ++residue) {
      next[residue] = lanes_at(slots, index(OddLines::kNextBits, residue));
      const Lanes has_twin = lanes_at(members, index(OddLines::kWitnesses, residue));
      marked |= has_twin | next[residue];
      is_p |= has_twin & lanes_at(slots, index(OddLines::kTwins, residue));
    }
    is_p |= ~marked;
    vector_at<kStride>(cell) = is_p;
#pragma GCC unroll 8
    for (int line = 0; line < m; ++line) lanes_at(slots, index(OddLines::kOwnBits, line)) = is_p | next[line];
    lanes_at(slots, index(OddLines::kTwins, 0)) = is_p;
  }

  void note_winners() {
    const std::size_t shape = tile_.last_shape % kChunkShapes;
    std::copy_n(of_shapes<BatchWords>(cells_.words, shape / kWordBits) + shape % kWordBits * kChunkWords,
                BatchWords, tile_.own.winners.begin());
  }

  void write_even_lines(Word* even_slots) {
    const int m = this->m();
    const std::span<const std::uint32_t> steps = tile_.own.even->steps;
    for (const std::uint32_t* step = steps.data(); step != steps.data() + steps.size(); step += 2 * m) {
      Shapes is_p[kChunkWords / Width];
      const Word* const cells = of_lane(cells_.words, step[0]);
#pragma GCC unroll 4
      for (std::size_t part = 0; part < kChunkWords / Width; ++part)
        is_p[part] = vector_at<Width>(cells + part * Width);
#pragma GCC unroll 8
      for (int line = 1; line < m; ++line) {
        const Word* const next = even_slots + std::size_t{step[line]} * kChunkWords;
        Word* const own = even_slots + std::size_t{step[m + line]} * kChunkWords;
#pragma GCC unroll 4
        for (std::size_t part = 0; part < kChunkWords / Width; ++part)
          vector_at<Width>(own + part * Width) = is_p[part] | vector_at<Width>(next + part * Width);
      }
      Word* const outcomes = even_slots + std::size_t{step[m]} * kChunkWords;
#pragma GCC unroll 4
      for (std::size_t part = 0; part < kChunkWords / Width; ++part)
        vector_at<Width>(outcomes + part * Width) = is_p[part];
    }
  }

  const Tile& tile_;
  Word* slots_;
  /// The marks of a chunk, and then its outcomes.
  BitMatrix cells_;
  BitMatrix p_aliases_;
};

/// Calls `use` with the number of a batch's words as a constant.
template <class Use>
void with_batch_words(std::size_t words, Use&& use) {
  if (words == 1) return use(std::integral_constant<std::size_t, 1>());
  if (words == 2) return use(std::integral_constant<std::size_t, 2>());
  if (words == 4) return use(std::integral_constant<std::size_t, 4>());
  use(std::integral_constant<std::size_t, 8>());
}

/// Calls `use` with each word of a chunk of entries, and with its place in a matrix by shape.
template <std::size_t BatchWords, class AnyWord, class Use>
void for_each_entry(AnyWord* entries, Word* matrix, Use&& use) {
  for (std::size_t word = 0; word < kChunkWords; ++word) {
    for (std::size_t bit = 0; bit < kWordBits; ++bit, entries += BatchWords)
      use(entries, of_shapes<BatchWords>(matrix, word) + bit * kChunkWords);
  }
}

}  // namespace

void sieve_tile(const Tile& tile, VectorWidth width) {
  // That of the opening 16 has code of its own, in which the loops over the classes are unrolled.
  constexpr int kOf16 = 8;
  with_vectors(width, [&]<class Set>(Set) {
    with_batch_words(tile.own.batch->words, [&](auto words) {
      constexpr std::size_t kWords = decltype(words)::value;
      if (tile.lines.multiplicity() == kOf16)
        return Set::run([&] { TileSieve<Set::kVectorWords, kWords, kOf16>(tile).run(); });
      Set::run([&] { TileSieve<Set::kVectorWords, kWords, 0>(tile).run(); });
    });
  });
}

// Entries are transposed just as shapes are. Both levels have their parts in ascending order, so each batch
// of the earlier is opened once, when its turn comes.
void regroup_chunk(const Level& from, const Word* source, const Level& to, Word* target, std::size_t entries,
                   std::size_t chunk, VectorWidth width) {
  const auto transpose = [&](BitMatrix& matrix, auto words) {
    with_vectors(width, [&]<class Set>(Set) {
      Set::run(
          [&] { Transposer<Set::kVectorWords>::template transpose<decltype(words)::value>(matrix.words); });
    });
  };
  BitMatrix earlier;
  BitMatrix later;
  const Batch* opened = nullptr;
  const Batch* batch = from.batches.data();
  std::size_t lane = 0;
  const auto find = [&](PartIndex part) {
    for (; batch->parts.back() < part; ++batch) source += batch->words * entries;
    if (std::exchange(opened, batch) != batch) {
      lane = 0;
      with_batch_words(batch->words, [&](auto words) {
        for_each_entry<words>(
            source + chunk * kChunkShapes * words, earlier.words,
            [&](const Word* entry, Word* place) { std::memcpy(place, entry, words * sizeof(Word)); });
        transpose(earlier, words);
      });
    }
    while (batch->parts[lane] != part) ++lane;
    return of_lane(earlier.words, lane);
  };
  for (const Batch& fresh : to.batches) {
    for (std::size_t own = 0; own < fresh.words * kWordBits; ++own) {
      own < fresh.parts.size()
          ? std::memcpy(of_lane(later.words, own), find(fresh.parts[own]), kChunkWords * sizeof(Word))
          : std::memset(of_lane(later.words, own), 0, kChunkWords * sizeof(Word));
    }
    with_batch_words(fresh.words, [&](auto words) {
      transpose(later, words);
      for_each_entry<words>(
          target + chunk * kChunkShapes * words, later.words,
          [&](Word* entry, const Word* place) { std::memcpy(entry, place, words * sizeof(Word)); });
    });
    target += fresh.words * entries;
  }
}

}  // namespace sylver::plane
