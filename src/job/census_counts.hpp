// The counts of a census of finite positions, found without writing its rows.
#pragma once

#include "engine/finite/sweep.hpp"
#include "job/rows/tally.hpp"
#include "job/store/stored_rows.hpp"

namespace sylver {

/// By genus or Frobenius number.
using CensusCounts = std::map<Number, CensusCount>;

inline constexpr CensusCount kUncounted{kMissing, kMissing, kMissing, kMissing};

/// Counting walks every position. So the values that the sweep has not decided, if there is one at all, are
/// counted only as far as `budget` lasts.
CensusCounts count_census(const Census& census, const Sweep* sweep, const Budget& budget);

/// The values that a census of the same family in any of `files` has decided in full, and of which it keeps
/// at least this much.
CensusCounts finished_counts(const Census& census, const std::vector<const StoredRows*>& files, Keep kept);

/// The number of positions whose counts two runs of one table both have in full. Throws Contradiction if they
/// differ.
std::int64_t confirmed_in_census(const TableDefinition& table, const Tally& earlier, const Tally& now);

}  // namespace sylver
