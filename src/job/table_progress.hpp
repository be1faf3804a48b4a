#pragma once

#include "base/budget/budget.hpp"
#include "facts/fact.hpp"
#include "sylver/job.hpp"

namespace sylver {

/// Where a process's search of one table stands, for the reports of progress.
class TableProgress {
 public:
  TableProgress(const JobOptions& options, std::string table, std::int64_t rows)
      : options_(options), table_(std::move(table)), rows_(rows) {}

  void start_segment(std::int64_t rows);
  /// The work at hand takes the segment from one share of its rows to another, both between 0 and 1.
  void set_span(double from, double to);
  /// Goes with every later report.
  void set_news(std::string news);
  ProgressCallback callback() const;

 private:
  const JobOptions& options_;
  std::string table_;
  std::int64_t rows_;
  std::int64_t rows_before_ = 0;
  std::int64_t segment_rows_ = 0;
  mutable std::mutex mutex_;
  std::string news_;
  double from_ = 0;
  double to_ = 1;
};

/// "{16,40}: 57 moves refuted, among them ...; still open: 118, 122". Empty if no move is refuted.
std::string describe_refutations(const Position& position, const Fact& fact);

}  // namespace sylver
