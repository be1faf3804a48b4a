// A verdict is the part of a fact that a row asks for, with the limit that kept the rest from being known.
#pragma once

#include "facts/fact.hpp"

namespace sylver {

/// `options.moves`, or its default for this position.
Moves moves_wanted(const Position& position, const SearchOptions& options);

/// Whether the fact has the outcome, and the winning moves that are wanted.
bool has_moves(const Fact& fact, Moves wanted);
/// Whether the options ask for a nim value, the position has one, and the fact does not give it.
bool lacks_nim_value(const Fact& fact, const Position& position, const SearchOptions& options);
/// Whether the fact has all that a row asks for.
bool has_all_wanted(const Fact& fact, const Position& position, const SearchOptions& options);

/// `limit` is why the search ended, and counts only if the fact does not answer the row. Moves that were not
/// asked for are left out, so that a row does not depend on what a method finds for free.
Verdict verdict_from(const Fact& fact, const Position& position, const SearchOptions& options, Limit limit);

/// What a verdict proves, given which moves it was asked for.
Fact fact_in(const Verdict& verdict, Moves wanted);

}  // namespace sylver
