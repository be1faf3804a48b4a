#pragma once

#include <map>

#include "base/budget/saved_state.hpp"
#include "job/store/workspace.hpp"

namespace sylver {

/// The engines' states in a work folder. As SavedState says, each has a part that every save replaces, and
/// finished work to which a save only adds.
///
///   state-WHAT.ROLE.h5          the head: the part that is replaced, and the names of the pieces
///   state-WHAT.ROLE-PIECE.h5    a piece: the finished work that one save added
///
/// WHAT is a digest of the computation's name, and ROLE is "whole" or a shard. A shard leaves the states of
/// other shards alone, since they may be running. Release 1.1 wrote state-GROUP-WHAT.h5. Of those, the lists
/// of finite outcomes are still read, and the rest are removed with a notice.
class WorkCheckpoints final : public Checkpoints {
 public:
  WorkCheckpoints(const Workspace& workspace, std::string role);

  std::unique_ptr<SavedState> open(std::string_view computation) override;
  bool has(std::string_view computation) const override;
  std::vector<std::string> stored(std::string_view prefix) const override;

  /// A cross-check (see is_cross_check()) resumes only what a cross-check has saved, and no other search
  /// resumes that.
  void keep_to_cross_checks(bool is_cross_check) { prefix_ = is_cross_check ? "check: " : ""; }

  /// For when no question is left that they could help with, or their room is needed. Returns whether there
  /// were any, or any files of sieves.
  bool remove_own() const;
  /// What its states take on the disk.
  std::uint64_t own_bytes() const;

  /// Saves the rows and facts. It is called before a state is saved or discarded, so that a kill just
  /// afterwards loses nothing that the engine has proved.
  std::function<void()> save_results = [] {};

 private:
  class State;
  struct Head {
    std::string file;
    std::string computation;
  };

  std::vector<std::string> own_files() const;
  void find_head(const std::string& file);
  void pass_over_old_state(const std::string& head) const;

  const Workspace& workspace_;
  std::string role_;
  std::string prefix_;
  /// By the digests of their computations.
  std::map<std::string, Head> heads_;
};

}  // namespace sylver
