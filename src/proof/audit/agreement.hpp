// Holds rows against one another. It keeps only the P-positions that they state, or imply by a winning move.
// The rows agree if no N-position is among those, and no move that a complete list omits leads to one.
#pragma once

#include <set>
#include <unordered_set>

#include "base/budget/budget.hpp"
#include "proof/audit/stored_row.hpp"

namespace sylver {

class Agreement {
 public:
  explicit Agreement(MemoryAccount& memory) : reservation_(memory) {}

  /// Throws LimitReached.
  void learn(const StoredRow& row);
  /// Once all rows are learnt. Any thread may call.
  Fault fault_in(const StoredRow& row) const;

 private:
  void add(Position position);

  Reservation reservation_;
  std::set<Position> p_positions_;
  /// A move is a minimal generator of the position that it reaches, so only these can reach a P-position.
  std::set<Number> generators_;
  /// Hashes of the small gaps of the P-positions, which rule most moves out quickly.
  std::unordered_set<std::uint64_t> sketches_;
};

}  // namespace sylver
