#pragma once

#include "job/job_process.hpp"
#include "job/table_sink.hpp"

namespace sylver {

/// Lets a long table be saved as it grows. Steps count positions in the order of the walk.
struct CensusCursor {
  /// The positions that are in the sink already.
  std::int64_t done = 0;
  /// Hears the new number of them, at points where the sink may be flushed.
  std::function<void(std::int64_t)> advance = [](std::int64_t) {};
};

/// One sweep decides the whole census, and then its rows stream from a walk of the tree. So memory holds
/// the P-positions, and never the rows. Where the sweep meets a limit, the rows and counts of earlier work
/// fill in.
void run_finite_census(JobProcess& process, const TableDefinition& table, const SearchContext& context,
                       TableSink& sink, const CensusCursor& cursor);

/// The same with no search: what neither a theorem nor earlier work decides is pending.
void write_pending_census(JobProcess& process, const TableDefinition& table, TableSink& sink);

}  // namespace sylver
