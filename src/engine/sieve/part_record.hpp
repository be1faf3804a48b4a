// An even part as a record on a shelf, whose key is its gaps. The label has what is proved of it and how far
// its cells go, and the body has the cells. docs/results.md gives both. A record depends on the part alone,
// so it serves any search.
#pragma once

#include "engine/sieve/even_part.hpp"

namespace sylver {

struct PartLabel {
  static PartLabel of(const EvenPart& part) {
    return {part.shape_count, part.searched, part.winners, part.period, part.extent};
  }
  /// Throws std::out_of_range if the words are too few.
  static PartLabel read(std::span<const Word> words);
  std::vector<Word> words() const;
  /// Orders the records of one part.
  std::uint64_t progress() const {
    return extent.period ? UINT64_MAX : static_cast<std::uint64_t>(searched + extent.computed);
  }

  std::size_t shape_count = 0;
  Row searched = 0;
  std::vector<Row> winners{};
  std::optional<Period> period{};
  Extent extent{};
};

std::vector<Word> pack_cells(const PartCells& cells);
/// Into cells that have no rows yet. Throws LimitReached.
void unpack_cells(std::span<const Word> body, PartCells& cells);

/// Puts the parts of a sieve that release 1.1 saved onto the shelf.
void shelve_released_sieve(SavedState& state, Shelf& shelf);

}  // namespace sylver
