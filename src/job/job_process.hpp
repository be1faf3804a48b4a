#pragma once

#include "job/recollection.hpp"
#include "job/store/work_checkpoints.hpp"
#include "search/solver.hpp"

namespace sylver {

/// What one process of a job works with: the whole run, a shard, or the merge.
struct JobProcess {
  /// Reads the facts. Throws Contradiction.
  JobProcess(const Workspace& its_workspace, const std::string& its_role, EarlierWork earlier_work);

  /// Runs `work` with the threads, memory and disk that a table may use.
  void with_resources_of(const TableDefinition& table, const std::function<void(MemoryAccount&)>& work);

  const Workspace& workspace;
  std::string role;
  EarlierWork earlier;
  Knowledge knowledge;
  WorkCheckpoints checkpoints;
};

}  // namespace sylver
