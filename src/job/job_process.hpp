#pragma once

#include "job/earlier_work.hpp"
#include "job/store/work_checkpoints.hpp"
#include "search/knowledge.hpp"
#include "search/resources.hpp"

namespace sylver {

/// The role of a process that searches nothing: a merge, or one that only looks.
inline constexpr const char* kMergeRole = "merge";

/// What one process of a job works with: the whole run, a shard, or the merge.
struct JobProcess {
  /// Reads the facts, and finds the job's result and what it reuses. Throws Contradiction.
  JobProcess(const Workspace& its_workspace, const std::string& its_role);

  /// Runs `work` with the threads, memory, disk and saved states that a table may use.
  void with_context_of(const TableDefinition& table, const ProgressCallback& progress,
                       const std::function<void(const SearchContext&)>& work);
  /// Writes `stores` into the work folder, before anything there can rest on them.
  void note_stores() const;
  /// Whether the job's result, or its shards, hold every table as it is now asked for.
  bool has_all_tables() const;

  /// Writes the job's output. `holders[i]` is the file that has its table i finished.
  JobSummary write_output(const std::vector<StoredFile>& holders) const;

  const Workspace& workspace;
  /// "whole" for a job without shards, a shard such as "shard-3-of-8", or kMergeRole.
  std::string role;
  /// Those whose withdrawals bear on the job: its own, and all that its earlier work has read.
  std::set<std::filesystem::path> stores;
  Knowledge knowledge;
  EarlierWork earlier;
  WorkCheckpoints checkpoints;
  /// Saves the rows of the search at hand.
  std::function<void()> save_rows = [] {};
};

/// Copies a finished table, and a census's counts.
void copy_finished_table(const TableDefinition& table, const TableFileReader& from, TableFileWriter& to);
Attributes finished_attributes(const TableDefinition& table, const StoredFile& holder);

}  // namespace sylver
