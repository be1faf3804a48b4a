#pragma once

#include "engine/sieve/sieve.hpp"
#include "proof/proof.hpp"

namespace sylver {

/// The sieve rows that an assertion on the position rests on; none unless the rule is that of a cell or a
/// period.
std::optional<Demand> demand_of(const Position& position, Rule rule, Sieve& sieve, const Budget& budget);

/// A proof holds no cells: it lists even parts, and the checker computes, or replays, their sieve rows. These
/// are the even parts for the assertions under Rule::cell and Rule::period and for further `demands`, each
/// with no more sieve rows than those need. Throws LimitReached.
std::vector<Replay> replays_for(const std::vector<Assertion>& assertions, std::vector<Demand> demands,
                                Sieve& sieve, const Budget& budget);

}  // namespace sylver
