// A job's work groups, and which shard does each.
#pragma once

#include "job/store/workspace.hpp"
#include "search/planner.hpp"

namespace sylver {

struct PlannedGroup {
  std::size_t table = 0;
  std::size_t segment = 0;
  /// A census of finite positions is one group, with no rows listed.
  WorkGroup group{};
  int shard = 0;
};

struct Plan {
  /// 0 for a job that runs whole, which plans each segment when it gets there.
  int shards = 0;
  std::vector<PlannedGroup> groups{};
};

/// Cuts the job by estimated cost. Neighbours share work, so a group is cut further only where its parts
/// together cost not much more than it does.
Plan make_plan(const Job& job, int shards, const std::stop_token& stop);

/// The stored plan, if there is an intact one. Throws InputError if it is another job's.
std::optional<Plan> read_plan(const Workspace& workspace);

/// The stored plan, or else a new one, which it stores. With 0 shards, any stored plan will do. Throws
/// InputError if the folder holds another job's work or work for another number of shards, unless that may be
/// overwritten.
Plan establish_plan(const Workspace& workspace, int shards);

/// Under `overwrite`, removes what the role has done so far: for "whole" that is all rows, and for a shard
/// its own. It does so only once, until end_fresh_start(), so that the same command resumes after a stop.
void start_afresh_if_asked(const Workspace& workspace, const std::string& role);
void end_fresh_start(const Workspace& workspace, const std::string& role);

}  // namespace sylver
