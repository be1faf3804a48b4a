#pragma once

#include "engine/budget.hpp"
#include "engine/planner.hpp"
#include "job/store/stored_rows.hpp"
#include "job/store/workspace.hpp"

namespace sylver {

/// Where a process's search of one table stands, for the reports of progress.
class TableProgress {
 public:
  TableProgress(const JobOptions& options, std::string table, std::int64_t rows)
      : options_(options), table_(std::move(table)), rows_(rows) {}

  void start_segment(std::int64_t rows);
  /// The work at hand spans this part of the segment.
  void set_span(double from, double to);
  ProgressCallback callback() const;

 private:
  const JobOptions& options_;
  std::string table_;
  std::int64_t rows_;
  std::int64_t rows_before_ = 0;
  std::int64_t segment_rows_ = 0;
  double from_ = 0;
  double to_ = 1;
};

/// Searches the rows of one segment that have no verdict yet, saving the finished ones under `name` as it
/// goes.
class SegmentSearch {
 public:
  SegmentSearch(const Workspace& workspace, const TableDefinition& table, const Segment& segment,
                std::string name);

  /// Takes the verdicts that this search saved in an earlier run.
  void resume();
  void recall_from(const TableFileReader& file, const TableInfo& stored, Trust trust);
  bool is_finished() const;
  /// Drops the verdicts of other rows than those of `groups`.
  void keep_to(const std::vector<WorkGroup>& groups);

  /// The groups hold their finished rows too, so that they are the same, and find their checkpoints, in every
  /// run. Throws Stopped, after saving.
  void solve(const std::vector<WorkGroup>& groups, MemoryAccount& memory, TableProgress& progress);
  void save();
  /// Adds the table NAME.SEGMENT, of the rows that have verdicts.
  void write_to(TableFileWriter& file) const;

  const Verdicts& verdicts() const { return verdicts_; }

 private:
  WorkGroup rest_of(WorkGroup group) const;
  std::string description_of(const WorkGroup& group) const;
  std::vector<WorkGroup> as_saved(const WorkGroup& group) const;
  void solve_large(const WorkGroup& whole, SearchContext context, std::vector<Verdict>& found);
  void take(std::uint32_t row, Verdict verdict);
  void take(const WorkGroup& group, std::vector<Verdict>& found);

  const Workspace& workspace_;
  const TableDefinition& table_;
  const Segment& segment_;
  RowFinder finder_;
  std::string name_;
  Verdicts verdicts_;
  /// Limited verdicts that are due for a retry, which may meet another limit sooner.
  Verdicts superseded_;
  SaveClock clock_;
  bool is_saved_ = true;
};

}  // namespace sylver
