// The folder beside a job's output that holds its plan, checkpoints and shards. Each file in it is written
// whole or not at all, and names its job.
#pragma once

#include <algorithm>
#include <chrono>

#include "base/budget/save_clock.hpp"
#include "job/definition/job.hpp"
#include "job/store/presence.hpp"
#include "job/store/stored_file.hpp"

namespace sylver {

inline constexpr FileFormat kCheckpointFormat{"sylver checkpoint", 2};
inline constexpr FileFormat kShardFormat{"sylver shard", 2};
inline constexpr FileFormat kPlanFormat{"sylver plan", 1};

/// A file in the folder that belongs to another job.
class ForeignFile : public InputError {
 public:
  using InputError::InputError;
};

/// The names of the HDF5 files in a folder that start with `prefix`, sorted. Throws FileError.
std::vector<std::string> names_in_folder(const std::filesystem::path& folder, std::string_view prefix);

/// "shard-3-of-8".
std::string name_of(const Shard& shard);

class Workspace {
 public:
  /// Touches nothing yet.
  Workspace(const Job& job, const JobOptions& options);
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;

  const Job& job() const { return job_; }
  const JobOptions& options() const { return options_; }
  const std::filesystem::path& folder() const { return folder_; }
  std::filesystem::path file(const std::string& name) const { return folder_ / (name + ".h5"); }
  /// Of this process, once it holds a lock.
  std::filesystem::path scratch_folder() const { return presence_ ? presence_->scratch_folder() : ""; }
  /// Where sieves go, unless the job names a scratch folder. Those of a cross-check (see is_cross_check())
  /// are kept apart.
  std::filesystem::path packs_folder(bool of_check) const {
    return folder_ / (of_check ? "check-packs" : "packs");
  }
  /// The names of the files that start with `prefix`, sorted.
  std::vector<std::string> names(std::string_view prefix) const { return names_in_folder(folder_, prefix); }
  void notice(const std::string& message) const;

  /// Waits until no other process works under the name `role`, and clears away what a killed one left.
  void lock(const std::string& role);
  /// Whether another process has the same role; see Presence::has_twin().
  bool has_twin() const { return presence_ && presence_->has_twin(); }
  /// Whether any process has begun one of `count` shards.
  bool has_started_shards(int count) const;

  /// Null if there is no such file. Throws DamagedFile if any of it is damaged, another FileError if it
  /// cannot be read, and InputError if it is another job's.
  std::unique_ptr<TableFileReader> open(const std::string& name, const FileFormat& format) const;
  /// The same, but a damaged file is named in a notice and set aside, so that its work is done again.
  std::unique_ptr<TableFileReader> open_or_set_aside(const std::string& name, const FileFormat& format) const;
  /// Whether only the attributes of a file are read, or all its checksums are verified too.
  enum class Checksums : std::uint8_t { attributes, all };
  /// Like open_or_set_aside(), for the state of an engine. That serves any job, so it need not be this one's.
  std::unique_ptr<TableFileReader> open_state(const std::string& name,
                                              Checksums check = Checksums::all) const;
  void set_damaged_aside(const std::filesystem::path& path, const DamagedFile& damage) const;
  std::unique_ptr<TableFileWriter> create(const std::string& name, const FileFormat& format) const;
  std::unique_ptr<TableFileWriter> create_output() const;
  /// A writer that starts from a copy of `start`, whose last table takes more rows.
  std::unique_ptr<TableFileWriter> extend(const std::string& name, const TableFileReader& start) const;
  void remove(const std::string& name) const;
  /// Of the files that start with `prefix`, those that sylver wrote.
  void remove_all(std::string_view prefix = "") const;
  /// Of the engines, with the scratch files in the folder.
  void remove_states() const;
  /// Removes the role's files from both packs folders. Returns whether either folder existed.
  bool remove_pack_files(const std::string& role) const;
  /// Removes the facts in the folder, but never a store that the job names.
  void remove_facts() const;
  /// What a finished job leaves behind.
  enum class Leave : std::uint8_t { nothing, head_start };
  /// Clears the folder, unless another process is at work in it. The head start for a run with higher limits
  /// is the facts, the states and the rows. Files that were set aside, or that sylver did not put there,
  /// always stay.
  void close_down(Leave leave);

  /// Throws InputError if the output cannot be written, or holds anything but this job's result and
  /// `overwrite` is off. It changes nothing.
  void check_output() const;
  /// The job's earlier result, if there is an intact one and `overwrite` is off. A process that holds a lock
  /// sets a damaged one aside. Throws InputError if the file holds anything else.
  std::optional<StoredFile> find_output() const;

 private:
  void check_output_is_ours() const;

  const Job& job_;
  const JobOptions& options_;
  std::filesystem::path folder_;
  std::optional<Presence> presence_;
};

}  // namespace sylver
