#pragma once

#include "job/recollection.hpp"
#include "job/store/work_checkpoints.hpp"
#include "search/solver.hpp"

namespace sylver {

/// What one process of a job works with: the whole run, a shard, or the merge.
struct JobProcess {
  /// Reads the facts. Throws Contradiction.
  JobProcess(const Workspace& its_workspace, const std::string& role, EarlierWork earlier_work);

  const Workspace& workspace;
  EarlierWork earlier;
  Knowledge knowledge;
  WorkCheckpoints checkpoints;
};

}  // namespace sylver
