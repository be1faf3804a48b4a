#pragma once

#include "sylver/job.hpp"
#include "table/table_file.hpp"

namespace sylver {

/// One row of a census's table of counts. All are kMissing for a value that a limit left uncounted.
struct CensusCount {
  std::int64_t positions = 0;
  std::int64_t p_positions = 0;
  std::int64_t quiet_ends = 0;
  std::int64_t unknown = 0;
};

/// How many rows of an earlier run were found again by this one; see job/confirmation.hpp.
struct CrossCheckCounts {
  std::int64_t confirmed = 0;
  /// This run did not get as far with these, so they are kept as they were.
  std::int64_t unconfirmed = 0;

  void operator+=(const CrossCheckCounts& more) {
    confirmed += more.confirmed;
    unconfirmed += more.unconfirmed;
  }
};

/// Everything that is summed over the rows of a table. It is stored in the table's attributes.
struct Tally {
  TableSummary summary;
  /// By genus or Frobenius number.
  std::map<Number, CensusCount> counts{};
  CrossCheckCounts check{};
  /// The unknown positions of a census that are counted, but have no rows.
  std::int64_t unlisted = 0;

  void count(const Verdict& verdict);
  /// An even position counts under the invariant of its half.
  void count_in_census(const Position& position, Outcome outcome, bool is_by_genus);

  Attributes to_attributes() const;
  static Tally from_attributes(const std::string& name, const Attributes& attributes);
};

}  // namespace sylver
