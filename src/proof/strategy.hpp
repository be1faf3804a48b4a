// Finds the answers of a strategy. Those that a proof has are taken from it, and the search finds the others.
#pragma once

#include "proof/proof.hpp"
#include "search/search.hpp"
#include "sylver/strategy.hpp"

namespace sylver {

/// These throw InputError if `depth` is out of range, or gives too many replies to show.
Strategy find_strategy(const Position& position, int depth, FactBase& facts, const SearchOptions& options,
                       const SearchContext& context);
/// The proof is of one position, and has been checked.
Strategy find_strategy(const Proof& proof, int depth, FactBase& facts, const SearchOptions& options,
                       const SearchContext& context);

}  // namespace sylver
