// A table is searched and written in segments of consecutive rows, so memory does not grow with its length.
#pragma once

#include "job/definition/job.hpp"

namespace sylver {

/// Stored plans and checkpoints count on this length.
inline constexpr std::size_t kSegmentRows = 1 << 17;

struct Segment {
  std::size_t index = 0;
  std::vector<Position> positions{};
  /// Row by row, the values of the kind's own columns.
  std::vector<Number> extras{};

  Candidate candidate(std::size_t row) const;
};

/// Visits the rows that `where` does not rule out before the search. Throws Stopped.
void for_each_segment(const TableDefinition& table, const std::stop_token& stop,
                      const std::function<void(const Segment&)>& visit);

/// Without going through the others.
Segment first_segment(const TableDefinition& table);

/// What is known of a table before any search.
struct Outline {
  /// For a census of finite positions, which has one sweep and no segments, an estimate.
  std::int64_t rows = 0;
  bool has_infinite_rows = false;
};

/// Goes through the rows once, and so meets every fault in them.
Outline outline_of(const TableDefinition& table, const std::stop_token& stop);

/// Whether one sweep serves the whole table. With nim values a census goes by segments, like any list.
inline bool is_finite_census(const TableDefinition& table) {
  return table.source.census && table.source.census->gcd == 1 && !table.settings.search.nim;
}

/// Whether the table has no segments, so that one shard makes all of it.
inline bool is_made_whole(const TableDefinition& table) {
  return is_finite_census(table) || table.source.direct;
}

}  // namespace sylver
