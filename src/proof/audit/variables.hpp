// The columns that a table's kind adds, such as a family's variables, held against the configuration in the
// file.
#pragma once

#include "job/definition/job.hpp"
#include "proof/audit/stored_row.hpp"
#include "table/table_file.hpp"

namespace sylver {

/// The job of a result's own configuration. Absent if that cannot be read here, as where it names a list in
/// another file.
std::optional<Job> job_of(const TableFileReader& result);

/// The stored rows must be among those that `definition` gives, in their order. Throws Stopped.
Fault fault_in_variables(const TableFileReader& file, const TableInfo& table,
                         const TableDefinition& definition, const std::stop_token& stop);

}  // namespace sylver
