// The cells of a part in a few bytes for each shape, as they wait in memory or in a checkpoint.
// docs/internals/files.md gives the layout.
#pragma once

#include "engine/sieve/even_part.hpp"

namespace sylver {

std::vector<Word> pack_cells(const PartCells& cells);
/// Into cells that have no rows yet. Throws LimitReached.
void unpack_cells(std::span<const Word> body, PartCells& cells);

}  // namespace sylver
