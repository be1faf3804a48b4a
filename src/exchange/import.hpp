// Turns other files into facts and claims, for a store.
#pragma once

#include "budget/budget.hpp"
#include "facts/fact_store.hpp"

namespace sylver {

/// What a result, a proof, another store or a file of one holds, as facts; or a text table, as claims.
/// Nothing that a theorem gives is taken. A proof is put to the checker, within `budget`. Throws InputError,
/// FileError and Stopped.
std::vector<FactFile> import_file(const std::filesystem::path& path, const Budget& budget,
                                  const FactStore::Notice& notice);

}  // namespace sylver
