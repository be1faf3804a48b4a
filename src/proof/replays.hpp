#pragma once

#include "engine/sieve/sieve.hpp"
#include "proof/proof.hpp"

namespace sylver {

/// The even parts that the checker has to replay for the assertions under Rule::cell and Rule::period and for
/// further `demands`, each with no more rows than those need. Throws LimitReached.
std::vector<Replay> replays_for(const std::vector<Assertion>& assertions, std::vector<Demand> demands,
                                Sieve& sieve, const Budget& budget);

}  // namespace sylver
