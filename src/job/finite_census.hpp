#pragma once

#include "budget/budget.hpp"
#include "job/census_counts.hpp"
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
/// the P-positions, and never the rows. Where the sweep meets a limit, the rows and counts in `earlier` fill
/// in.
void run_finite_census(const TableDefinition& table, const std::vector<const StoredRows*>& earlier,
                       const SearchContext& context, TableSink& sink, const CensusCursor& cursor);

/// The same with no search: what neither a theorem nor `earlier` decides is pending.
void write_pending_census(const TableDefinition& table, const std::vector<const StoredRows*>& earlier,
                          const std::stop_token& stop, TableSink& sink);

}  // namespace sylver
