#pragma once

#include "job/config/section.hpp"

namespace sylver {

/// SLURM numbers the tasks of an array up to 1000, unless it is set up otherwise.
inline constexpr int kMostShards = 1000;

/// The [slurm] section. It is checked on every run, and used when the job is submitted.
struct SlurmSettings {
  int shards = 1;
  /// The most tasks that run at once; 0 for any number.
  int throttle = 0;
  int max_requeues = 20;
  /// Words for sbatch: those for every job, and those for the shards alone.
  std::vector<std::string> common_options{};
  std::vector<std::string> shard_options{};
};

SlurmSettings read_slurm_settings(const Section* section);

}  // namespace sylver
