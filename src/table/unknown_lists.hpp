// A file cannot store a null list, so it stores an empty one. The other columns of the row tell "no move
// wins" from "no winning move is known".
#pragma once

#include "table/columns.hpp"

namespace sylver {

class UnknownLists {
 public:
  explicit UnknownLists(const Schema& schema);

  /// Whether this cell of a list column is empty only because nothing is known of it.
  bool is_unknown(const Batch& batch, std::size_t column, std::size_t row) const;

  /// `winning_moves`, and the columns in which a companion game says more of each of those moves.
  const std::vector<std::size_t>& columns_of_winners() const { return of_winners_; }

 private:
  std::vector<std::size_t> of_winners_;
  std::optional<std::size_t> open_moves_, moves_complete_, searched_to_;
};

}  // namespace sylver
