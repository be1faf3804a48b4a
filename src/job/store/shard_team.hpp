// The shards of a job as a team. A shard takes a step by making the file steps/DIGEST in the work folder,
// which names the position and the shard, and touches it while it lives. Where two get the same step, only
// time is lost.
#pragma once

#include <set>

#include "job/store/workspace.hpp"
#include "search/knowledge.hpp"
#include "search/team.hpp"

namespace sylver {

class ShardTeam final : public Team {
 public:
  ShardTeam(const Workspace& workspace, const Shard& shard, Knowledge& knowledge)
      : workspace_(workspace), shard_(shard), knowledge_(knowledge) {}
  ShardTeam(const ShardTeam&) = delete;
  ShardTeam& operator=(const ShardTeam&) = delete;
  ~ShardTeam() override { ShardTeam::release_all(); }

  std::size_t size() const override { return shard_.count; }
  bool take(const Position& position) override;
  void release(const Position& position) override;
  void release_all() override;
  void keep_alive() override;
  void exchange_facts() override {
    knowledge_.save();
    knowledge_.read_news();
  }

 private:
  std::filesystem::path file_of(const Position& position) const;

  const Workspace& workspace_;
  Shard shard_;
  Knowledge& knowledge_;
  std::set<std::filesystem::path> taken_;
  std::chrono::steady_clock::time_point touched_at_{};
};

}  // namespace sylver
