// What the process was given, which on a cluster is less than the node has.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

namespace sylver {

/// The least of the affinity mask, SLURM's allocation and the cgroup's quota. Tests replace `root`.
int allowed_threads(const std::filesystem::path& root = "/");

/// The least of the machine's memory, SLURM's allocation and the cgroup's limits.
std::uint64_t allowed_memory(const std::filesystem::path& root = "/");

/// What `ulimit -v` and `ulimit -d` leave. They count the stacks of threads and the pages of libraries,
/// whether used or not, and a thread that cannot be started ends the process.
struct AddressSpace {
  int threads;
  std::uint64_t bytes;
};

/// As many of `threads` as fit, and the bytes beside them; absent where neither limit is set.
std::optional<AddressSpace> allowed_address_space(int threads);

/// As many of `threads` as the system lets this process start, as under `ulimit -u`. It tries them.
int startable_threads(int threads);

}  // namespace sylver
