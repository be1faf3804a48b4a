#pragma once

#include "base/budget/budget.hpp"
#include "engine/cost/rates.hpp"
#include "facts/fact_base.hpp"
#include "sylver/explanation.hpp"

namespace sylver {

/// Searches for a winning move within the limits, and then for the answers to the refuted moves within a
/// tenth of them.
Explanation explain_position(const Position& position, FactBase& facts, SearchOptions options,
                             const SearchContext& context);

}  // namespace sylver
