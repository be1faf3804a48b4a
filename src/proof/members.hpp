#pragma once

#include "base/budget/budget.hpp"
#include "proof/proof.hpp"

namespace sylver {

/// The strategy set Q of a proof: finite P-positions in which every move has an answer that leads back into
/// Q. It holds `roots`, and beyond them only what those answers reach. It is the same on any number of
/// threads. Throws LimitReached.
std::deque<StrategyEntry> members_for(std::vector<Position> roots, const SearchOptions& options,
                                      const SearchContext& context);

}  // namespace sylver
