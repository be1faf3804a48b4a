// What can be told of a row without search, and without other rows.
#pragma once

#include "proof/audit/stored_row.hpp"
#include "table/table_file.hpp"

namespace sylver {

/// The rows of a batch of a table of positions, each with its first fault, if it has any. The batch starts at
/// the row `first` of the table.
std::vector<StoredRow> read_and_check_rows(const TableInfo& table, const Batch& batch, std::int64_t first);

}  // namespace sylver
