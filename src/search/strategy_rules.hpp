// The infinitely many moves of a P-position, folded into rules by residue.
#pragma once

#include "search/search.hpp"
#include "sylver/strategy.hpp"

namespace sylver {

/// For a position that is P by Blok's pairing.
Answers answers_by_pairing(const Position& position);

/// For a finite P-position whose odd members are large, such as {8,30,34,49337}: fills in the answers to the
/// odd moves that eliminate them all. One sieve has these, and is far quicker than a search of each.
void answer_low_odd_moves(const Position& position, std::span<StrategyReply> replies, FactBase& facts,
                          SearchOptions options, const SearchContext& context);

/// For an even P-position: rules for its odd moves, and a reply to each that is below its rule. If a limit
/// keeps them from being found, the result has only that limit.
Answers answers_to_odd_moves(const Position& position, FactBase& facts, const SearchOptions& options,
                             const SearchContext& context);

}  // namespace sylver
