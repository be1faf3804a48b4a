#pragma once

#include "sylver/job.hpp"
#include "table/table_file.hpp"

namespace sylver {

/// One row of a census's table of counts.
struct CensusCount {
  std::int64_t positions = 0;
  std::int64_t p_positions = 0;
  std::int64_t quiet_ends = 0;
  std::int64_t unknown = 0;
};

/// Everything that is summed over the rows of a table. It is stored in the table's attributes.
struct Tally {
  TableSummary summary;
  /// By genus or Frobenius number.
  std::map<Number, CensusCount> counts{};

  void count(const Verdict& verdict);
  /// An even position counts under the invariant of its half.
  void count_in_census(const Position& position, Outcome outcome, bool is_by_genus);

  Attributes to_attributes() const;
  static Tally from_attributes(const std::string& name, const Attributes& attributes);
};

}  // namespace sylver
