// What `sylver verify` does with a result file. It verifies the checksums, tests each row by itself and the
// rows against one another, and solves a sample of them again by other methods.
#pragma once

#include <string>

#include "base/budget/budget.hpp"
#include "table/table_file.hpp"

namespace sylver {

struct AuditOptions {
  /// The limits for solving a row again.
  SearchOptions search;
  /// How many decided rows are solved again, in all tables together.
  std::int64_t sample = 200;
  std::uint64_t seed = 1;
  /// After this time, no further row is solved again.
  std::optional<std::chrono::milliseconds> time_for_all{};
};

/// Lines of a report, of which only the first few are kept.
struct AuditLines {
  void add(std::string line);

  std::vector<std::string> first{};
  std::int64_t count = 0;
};

struct AuditSummary {
  /// Of tables of positions.
  std::int64_t rows = 0;
  std::int64_t unknown = 0;
  std::int64_t sampled = 0;
  /// Of those sampled; the rest were too hard for the other method.
  std::int64_t solved_again = 0;
  /// Each names its table, and its row if it has one. Their order is fixed.
  AuditLines faults{};
  /// Whatever the file says that was neither confirmed nor refuted.
  AuditLines unchecked{};
};

/// Throws FileError if the file is damaged.
AuditSummary audit(const TableFileReader& file, const AuditOptions& options, const SearchContext& context);

}  // namespace sylver
