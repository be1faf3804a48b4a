#pragma once

#include "engine/saved_state.hpp"
#include "job/store/workspace.hpp"

namespace sylver {

/// The engines' states for one work group, and the time that the group has had over all its runs.
///
///   state-GROUP.h5                 the time
///   state-GROUP-WHAT.h5            the current stream of one computation, and the names of its pieces
///   state-GROUP-WHAT-PIECE.h5      what one save added to its finished stream
class GroupCheckpoints final : public Checkpoints {
 public:
  /// `group` tells this group from all others of the job. `before_save` may save other things.
  GroupCheckpoints(const Workspace& workspace, std::string_view group,
                   std::function<void()> before_save = {});

  std::unique_ptr<SavedState> open(std::string_view computation) override;

  std::chrono::milliseconds spent_earlier() const { return spent_earlier_; }
  /// Whether any file holds work that only the group's rows can replace.
  bool has_files() const { return has_files_; }
  void remove_files() const;

 private:
  class State;
  void save_time();

  const Workspace& workspace_;
  std::string name_;
  std::function<void()> before_save_;
  SaveClock::Clock::time_point start_ = SaveClock::Clock::now();
  std::chrono::milliseconds spent_earlier_{0};
  bool has_files_ = false;
};

}  // namespace sylver
