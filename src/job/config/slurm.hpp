#pragma once

#include <chrono>

#include "job/config/section.hpp"

namespace sylver {

/// SLURM numbers the tasks of an array up to 1000, unless it is set up otherwise.
inline constexpr int kMostShards = 1000;

/// The [slurm] section. It is validated on every run, and used when the job is submitted.
struct SlurmSettings {
  int shards = 1;
  /// The most tasks that run at once; 0 for any number.
  int throttle = 0;
  int max_requeues = 20;
  /// Absent where there is no limit, or the partition sets it.
  std::optional<std::chrono::seconds> time{};
  /// For each shard; absent where the cluster decides.
  std::optional<int> cpus{};
  std::optional<std::uint64_t> memory_bytes{};
  /// How long before its `time` runs out a shard is told to save.
  std::chrono::seconds warning = std::chrono::minutes(2);
  /// Words for sbatch: those for every job, and those for the shards alone.
  std::vector<std::string> common_options{};
  std::vector<std::string> shard_options{};
};

SlurmSettings read_slurm_settings(const Section* section);

/// A time as sbatch takes it, in which a bare number counts minutes. Absent for no limit. Throws InputError.
std::optional<std::chrono::seconds> parse_slurm_time(const std::string& text);

/// What "--mem=4G" asks for. Absent for any other way of asking, and for all of a node.
std::optional<std::uint64_t> memory_in_sbatch_option(const std::string& option);
/// Throws InputError if every shard would be told to save as soon as it starts. A job that is not submitted
/// may have such settings.
void check_warning(const SlurmSettings& slurm);

}  // namespace sylver
