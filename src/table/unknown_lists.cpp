#include "table/unknown_lists.hpp"

#include <algorithm>

namespace sylver {

UnknownLists::UnknownLists(const Schema& schema)
    : open_moves_(find_column(schema, "open_moves")),
      moves_complete_(find_column(schema, "moves_complete")),
      searched_to_(find_column(schema, "searched_to")) {
  for (const char* name : {"winning_moves", "move_heaps", "move_offsets"}) {
    const std::optional<std::size_t> column = find_column(schema, name);
    if (column && schema[*column].type == ColumnType::list) of_winners_.push_back(*column);
  }
}

bool UnknownLists::is_unknown(const Batch& batch, std::size_t column, std::size_t row) const {
  if (!batch.columns[column].list(row).empty()) return false;
  if (!moves_complete_ || batch.columns[*moves_complete_].values[row] == 1) return false;
  // The open moves are those up to `searched_to`, and a row without that has no list of them.
  if (column == open_moves_) return searched_to_ && batch.columns[*searched_to_].values[row] == kMissing;
  return std::ranges::count(of_winners_, column) > 0;
}

}  // namespace sylver
