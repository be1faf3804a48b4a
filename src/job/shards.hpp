// A job in parts: running one, seeing how they stand, and joining them.
#pragma once

#include "job/job_process.hpp"
#include "job/plan.hpp"

namespace sylver {

/// Does one shard's groups, into its file in the workspace.
JobSummary run_shard(JobProcess& process, const Plan& plan, const Shard& shard);

/// Whether no row was cut short.
bool is_complete(const JobSummary& summary);

struct ShardStatus {
  enum class State : std::uint8_t {
    not_started,
    /// It has begun, but no process is at work on it now.
    started,
    running,
    damaged,
    unreadable,
    /// Its file belongs to another job, or has another format.
    foreign,
    /// Its file is that of another shard, under this one's name.
    duplicate,
    outdated,
    finished
  };

  State state = State::not_started;
  std::int64_t saved_rows = 0;
  std::int64_t limited_rows = 0;
  /// What is wrong with its file.
  std::string fault{};
  /// Of a shard that is finished or outdated.
  std::optional<StoredFile> file{};
};

/// Reads one shard's files, and changes nothing. An outdated shard is finished, but under other settings, or
/// with the help of a source that is now withdrawn.
ShardStatus status_of(const JobProcess& process, const Shard& shard);

/// The rows in the checkpoints of one shard, or of a job that runs whole.
std::int64_t saved_rows(const Workspace& workspace, const std::optional<Shard>& shard);

/// Joins the shards into the job's output. Throws FileError, naming the shards that are missing or unfit,
/// unless the merge is `partial`: then their rows are pending.
JobSummary merge_shards(const Job& job, const JobOptions& options, bool partial);

/// Whether a job has started that is to write `output`.
bool is_under_way(const std::filesystem::path& output);
/// Writes what that job has so far into `file`, and changes nothing else. Throws InputError if its
/// configuration is gone or has changed.
void write_rows_so_far(const std::filesystem::path& output, const std::filesystem::path& file);

}  // namespace sylver
