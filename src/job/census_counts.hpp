// The counts of a census of finite positions, found without writing its rows. A "value" here is one genus or
// one Frobenius number, whichever the census goes by.
#pragma once

#include "engine/finite/sweep.hpp"
#include "facts/sources.hpp"
#include "job/definition/job.hpp"
#include "job/rows/tally.hpp"

namespace sylver {

/// By genus or Frobenius number.
using CensusCounts = std::map<Number, CensusCount>;

inline constexpr CensusCount kUncounted{kMissing, kMissing, kMissing, kMissing};

/// The finished sweep of a census as far as some genus, if there is one.
struct CensusSweep {
  std::unique_ptr<Sweep> sweep{};
  int decided_genus = 0;
};

/// Counting walks every position. So the values that the sweep has not decided are counted only as far as
/// `budget` lasts.
CensusCounts count_census(const Census& census, const CensusSweep& swept, const Budget& budget);

/// One value of a census that an earlier run has decided in full.
struct KnownCount {
  CensusCount count;
  SourceSet sources;
  /// Whether its file lists every P-position. Only then is a position that it does not list N.
  bool lists_p_positions;
};
using KnownCounts = std::map<Number, KnownCount>;

/// The rows of a stored table of counts.
CensusCounts read_counts(const TableFileReader& file, const TableInfo& counts);
/// Adds the values of a stored table of counts that have no unknown position. `recalls_rows` says that the
/// census will also read the rows stored beside it. Without that it would miss the P-positions, so
/// `lists_p_positions` stays off.
void add_known_counts(KnownCounts& known, const TableFileReader& file, const TableInfo& counts,
                      const SourceSet& sources, bool recalls_rows);
/// Whether a stored table may have the fault of release 1.2, which took an empty list of P-positions for a
/// complete one.
bool may_have_inferred_counts(const TableInfo& stored);

/// The number of positions whose counts are in both in full. Throws Contradiction if they differ.
std::int64_t confirmed_in_census(const TableDefinition& table, const KnownCounts& earlier,
                                 const CensusCounts& now);

}  // namespace sylver
