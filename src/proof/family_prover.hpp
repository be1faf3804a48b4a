// The proof of a statement for every n. docs/internals/families.md says what the checker needs.
#pragma once

#include "proof/prover.hpp"

namespace sylver {

/// No limit has cut `verdict` short. Unless the fixed part has the gcd 2, the proof does not say that no
/// other moves win. Throws LimitReached.
Proof prove_family(const FamilyVerdict& verdict, FactBase& facts, const SearchOptions& options,
                   const SearchContext& context);

}  // namespace sylver
