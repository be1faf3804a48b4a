// What the process was given, which on a cluster is less than the node has.
#pragma once

#include <cstdint>
#include <filesystem>

namespace sylver {

/// The least of the affinity mask, SLURM's allocation and the cgroup's quota. Tests replace `root`.
int allowed_threads(const std::filesystem::path& root = "/");

/// The least of the machine's memory, SLURM's allocation, the cgroup's limit and `ulimit -v`.
std::uint64_t allowed_memory(const std::filesystem::path& root = "/");

}  // namespace sylver
