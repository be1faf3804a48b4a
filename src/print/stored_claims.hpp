// The rows of another result, as claims to hold against ours.
#pragma once

#include "import/claims.hpp"
#include "table/table_file.hpp"

namespace sylver {

/// A claim's line is its row, from 1. Throws as Selection does.
ClaimsFile read_stored_claims(const TableFileReader& file, const TableInfo& table, const ClaimVisitor& add);

}  // namespace sylver
