#include "engine/sieve/packed_block.hpp"

#include <stdexcept>

#include "base/machine/instruction_set.hpp"

namespace sylver {

// With no bits, countr_zero gives 64, and so the byte 128.
PackedBlock pack(const Block& block) {
  std::size_t count = 0;
  run_with_instruction_set(false, [&] {
    for (const Word rows : block) count += std::max(std::popcount(rows), 1);
  });
  PackedBlock packed((count + sizeof(Word) - 1) / sizeof(Word));
  auto* next = reinterpret_cast<std::uint8_t*>(packed.data());
  for (Word rows : block) {
    do {
      *next++ =
          static_cast<std::uint8_t>(std::countr_zero(rows) + ((rows & (rows - 1)) == 0 ? kWordBits : 0));
      rows &= rows - 1;
    } while (rows != 0);
  }
  return packed;
}

void unpack(const PackedBlock& packed, Block& block) {
  struct Meaning {
    Word row, carry;
    std::size_t advance;
  };
  static constexpr auto kMeanings = [] {
    std::array<Meaning, 256> meanings{};
    for (int byte = 0; byte < 256; ++byte)
      meanings[byte] = {Word{byte < 2 * kWordBits} << byte % kWordBits, byte < kWordBits ? ~Word{0} : 0,
                        byte >= kWordBits};
    return meanings;
  }();
  const auto* next = reinterpret_cast<const std::uint8_t*>(packed.data());
  const auto* const last = next + packed.size() * sizeof(Word);
  Word* shape = block.data();
  Word* const end = shape + block.size();
  for (Word rows = 0; shape != end && next != last; ++next) {
    const Meaning& meaning = kMeanings[*next];
    *shape = rows |= meaning.row;
    rows &= meaning.carry;
    shape += meaning.advance;
  }
  if (shape != end) throw std::out_of_range("a packed block is too short");
}

}  // namespace sylver
