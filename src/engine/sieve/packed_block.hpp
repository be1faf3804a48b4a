// A block of 64 rows at a quarter of its size. Few cells are P, so there is a byte for each, shape by shape:
// its row, plus 64 in the last of its shape. A shape with none has the byte 128.
#pragma once

#include <vector>

#include "semigroup/bits.hpp"

namespace sylver {

/// Bit r of word s says whether shape s is P in row r.
using Block = std::vector<Word>;
/// The bytes, eight to a word.
using PackedBlock = std::vector<Word>;

PackedBlock pack(const Block& block);
/// `block` has a word for each shape already. Throws std::out_of_range if the bytes are too few for that.
void unpack(const PackedBlock& packed, Block& block);

}  // namespace sylver
