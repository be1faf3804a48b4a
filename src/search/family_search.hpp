// Decides a family for every n. Small n are searched as any position is. Large ones fall to a theorem, or to
// the periods of the sieve (family_cells.hpp). Nothing is inferred from a pattern.
#pragma once

#include "search/search.hpp"
#include "sylver/family.hpp"

namespace sylver {

/// `options.moves` is ignored: all winning moves are sought, but for those that a theorem does not name. The
/// sieve has the whole time limit, and so have the small n together. Throws InputError if no method covers
/// the family.
FamilyVerdict solve_family(const Family& family, FactBase& facts, SearchOptions options,
                           const SearchContext& context);

}  // namespace sylver
