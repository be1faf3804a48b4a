#pragma once

#include "job/definition/segments.hpp"
#include "job/job_process.hpp"
#include "job/table_progress.hpp"

namespace sylver {

/// Writes one table in its final form, and returns the file that holds it. It goes on from where an earlier
/// run stopped. With `again`, it does so even if the workspace has the table finished, for the sake of newer
/// facts. Throws Stopped, after saving.
StoredFile build_table(JobProcess& process, const TableDefinition& table, const Outline& outline,
                       bool again = false);

/// Writes the table into `file` from earlier work and facts alone, with the rows that it lacks marked
/// pending.
StoredFile gather_table(JobProcess& process, const TableDefinition& table, const std::filesystem::path& file);

}  // namespace sylver
