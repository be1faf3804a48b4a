// The infinitely many moves of a P-position, folded into rules by residue.
#pragma once

#include "search/search.hpp"
#include "sylver/strategy.hpp"

namespace sylver {

/// For a position that is P by Blok's pairing.
Answers answers_by_pairing(const Position& position);

/// For an even P-position: rules for its odd moves, and a reply to each that is below its rule. If a limit
/// keeps them from being found, the result has only that limit.
Answers answers_to_odd_moves(const Position& position, FactBase& facts, const SearchOptions& options,
                             const SearchContext& context);

}  // namespace sylver
