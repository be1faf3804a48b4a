#pragma once

#include "base/budget/budget.hpp"
#include "proof/proof.hpp"

namespace sylver {

/// A set Q that holds the finite P-positions `roots`, and beyond them only what its replies reach. It is the
/// same on any number of threads. Throws LimitReached.
std::deque<Member> members_for(std::vector<Position> roots, const SearchOptions& options,
                               const SearchContext& context);

}  // namespace sylver
