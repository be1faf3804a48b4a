// Puts the rows of one segment to the search. A row starts from all that earlier runs proved of it, so it
// never comes out worse than it was.
#pragma once

#include "job/definition/segments.hpp"
#include "job/job_process.hpp"
#include "job/rows/tally.hpp"
#include "job/table_progress.hpp"

namespace sylver {

class SegmentSearch {
 public:
  /// `rows` are those that this process is to answer. They are saved under `name` as it goes.
  SegmentSearch(JobProcess& process, const TableDefinition& table, const Segment& segment, Rows rows,
                std::string name);

  Recollection& recollection() { return recollection_; }
  /// Recalls the rows that this search saved in an earlier run.
  void resume();

  /// Throws Stopped, after saving.
  void solve(Search& search, TableProgress& progress, Team* team = nullptr);
  /// In place of solve(): whatever neither the earlier work nor the facts answer is pending.
  void leave_pending();

  /// After either. In a check by another method, it is held against the earlier row, which is kept if the
  /// check falls short of it. Throws Contradiction.
  Verdict final_verdict(std::uint32_t row, CheckCounts& counts) const;

  /// Saves the rows so far, if they have changed or it is `forced`.
  void save(bool forced = false);
  /// Adds the table NAME.SEGMENT, of the final verdicts.
  void write_to(TableFileWriter& file) const;

 private:
  /// Gives verdicts to the rows that need no search, and returns the others.
  Rows take_recalled();
  Verdict verdict_by_facts(std::uint32_t row, Limit limit) const;
  void finish(std::uint32_t row, Verdict verdict);
  void write(TableFileWriter& file,
             const std::function<std::optional<Verdict>(std::uint32_t, CheckCounts&)>& verdict_of) const;

  JobProcess& process_;
  const TableDefinition& table_;
  const SearchOptions& options_;
  const Segment& segment_;
  Rows rows_;
  std::string name_;
  Recollection recollection_;
  std::vector<std::optional<Verdict>> verdicts_;
  SaveClock clock_;
  bool is_saved_ = true;
};

/// The verdict for a fact that was stored as a row. A list that was complete stays so, whichever moves are
/// wanted now.
Verdict recalled_verdict(const Fact& fact, const Position& position, SearchOptions options, Limit limit);

}  // namespace sylver
