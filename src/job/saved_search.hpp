// The search of the rows of one segment, with a checkpoint. A row starts from all that earlier runs proved of
// it, so it never comes out worse than it was.
#pragma once

#include "job/definition/segments.hpp"
#include "job/job_process.hpp"
#include "job/table_progress.hpp"
#include "search/search.hpp"

namespace sylver {

class SavedSearch {
 public:
  /// `rows` are those that this process is to answer.
  SavedSearch(JobProcess& process, const TableDefinition& table, const Segment& segment, Rows rows,
              Search& search);

  /// Throws Stopped, after saving, and Contradiction.
  void run(TableProgress& progress, Team* team = nullptr);
  const Workload& work() const { return work_; }
  const CrossCheckCounts& counts() const { return counts_; }

  /// Writes the rows so far into the work folder, as the checkpoint name().
  void save();
  const std::string& name() const { return name_; }
  void write_to(TableFileWriter& file) const;

 private:
  std::string refutations_in_words() const;

  JobProcess& process_;
  const TableDefinition& table_;
  std::size_t segment_;
  Search& search_;
  std::string name_;
  Workload work_;
  CrossCheckCounts counts_;
  SaveClock clock_;
  std::size_t open_when_saved_ = 0;
};

}  // namespace sylver
