// What a table says of all its rows together: how its `expect` fared, and the counts of a census.
#pragma once

#include "job/definition/job.hpp"
#include "proof/audit/stored_row.hpp"
#include "table/table_file.hpp"

namespace sylver {

struct Findings {
  Fault fault{};
  std::optional<std::string> unchecked{};
};

/// Tests the stored rows again. `definition` is null if the configuration cannot be read.
Findings check_expectation(const TableFileReader& file, const TableInfo& table,
                           const TableDefinition* definition, const Budget& budget);

/// For a census whose positions the file does not keep. A new sweep counts the small genera or Frobenius
/// numbers again, as far as a second or so allows.
Findings check_counts(const TableFileReader& file, const TableInfo& counts, const SearchContext& context);

}  // namespace sylver
