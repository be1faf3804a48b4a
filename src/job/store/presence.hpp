// Which processes are at work in a work folder.
//
// Locks cannot tell: on GPFS and Lustre one may hold on a single node only, and NFS may keep that of a dead
// node for ever. So each process has a folder of its own, scratch-ROLE@PLACE@PROCESS@RANDOM, which holds its
// unfinished files and which it touches every few seconds. PLACE names the running kernel and the namespace
// of process numbers. From the same place, the process itself can be asked.
#pragma once

#include <filesystem>
#include <functional>
#include <future>
#include <optional>
#include <string>

#include "base/machine/small_thread.hpp"

namespace sylver {

class Presence {
 public:
  /// Waits while a live process has the lock of that role, and calls `wait` meanwhile, which may throw. A
  /// role is "whole", "merge", or a shard such as "shard-3-of-8". It also clears away what dead processes
  /// have left.
  Presence(std::filesystem::path folder, std::string role, const std::function<void()>& wait);
  Presence(const Presence&) = delete;
  Presence& operator=(const Presence&) = delete;
  ~Presence();

  const std::filesystem::path& scratch_folder() const { return scratch_; }
  /// Whether another process has our role too, as it may where a lock holds on one node only.
  bool has_twin() const;
  /// Removes our scratch folder, and returns whether nobody else is at work.
  bool leave_as_last();
  void remove_locks() const;

 private:
  std::filesystem::path folder_;
  std::string role_;
  std::filesystem::path scratch_;
  int lock_descriptor_ = -1;
  std::promise<void> has_ended_;
  std::optional<SmallThread> heartbeat_;
};

/// Whether a process with that role is alive. One that died on another node seems so for a few minutes.
bool is_at_work(const std::filesystem::path& folder, const std::string& role);

}  // namespace sylver
