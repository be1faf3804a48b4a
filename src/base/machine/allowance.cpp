#include "base/machine/allowance.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>
#include <cstdlib>
#include <fstream>
#include <optional>
#include <sstream>
#include <string>
#include <vector>

#include <sys/resource.h>
#include <unistd.h>

#include "base/machine/parallel.hpp"
#include "base/machine/small_thread.hpp"

namespace sylver {
namespace {

// Absent for "max", -1 and 0, which all mean no limit.
std::optional<double> positive_number(std::istream& stream) {
  double number = 0;
  return stream >> number && number > 0 ? std::optional(number) : std::nullopt;
}

std::optional<double> from_environment(const char* name) {
  const char* value = std::getenv(name);
  std::istringstream stream(value != nullptr ? value : "");
  return positive_number(stream);
}

std::optional<double> from_file(const std::filesystem::path& path) {
  std::ifstream stream(path);
  return positive_number(stream);
}

// The folders of the process's cgroups and of their ancestors, in both versions of the interface.
std::vector<std::filesystem::path> cgroup_folders(const std::filesystem::path& root) {
  std::vector<std::filesystem::path> folders;
  std::ifstream memberships(root / "proc/self/cgroup");
  for (std::string id, controller, group; std::getline(memberships, id, ':') &&
                                          std::getline(memberships, controller, ':') &&
                                          std::getline(memberships, group);) {
    folders.push_back(root / "sys/fs/cgroup" / controller);
    for (const auto& part : std::filesystem::path(group).relative_path())
      folders.push_back(folders.back() / part);
  }
  return folders;
}

void lower_to(double& least, std::optional<double> limit, double unit = 1) {
  if (limit) least = std::min(least, *limit * unit);
}

std::optional<double> free_address_space() {
  // The fields of statm count pages: the first all that are mapped, and the sixth those of data.
  std::array<double, 6> pages{};
  std::ifstream statm("/proc/self/statm");
  for (double& count : pages) statm >> count;
  std::optional<double> free;
  for (const auto& [resource, used] : {std::pair(RLIMIT_AS, pages.front()), {RLIMIT_DATA, pages.back()}}) {
    rlimit limit{};
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) continue;
    const double left =
        static_cast<double>(limit.rlim_cur) - used * static_cast<double>(sysconf(_SC_PAGESIZE));
    free = std::min(left, free.value_or(left));
  }
  return free;
}

}  // namespace

int allowed_threads(const std::filesystem::path& root) {
  double threads = available_cores();
  lower_to(threads, from_environment("SLURM_CPUS_PER_TASK"));
  lower_to(threads, from_environment("SLURM_CPUS_ON_NODE"));
  for (const auto& folder : cgroup_folders(root)) {
    std::ifstream quota_and_period(folder / "cpu.max");
    const std::optional<double> quota = positive_number(quota_and_period);
    lower_to(threads, quota, 1 / positive_number(quota_and_period).value_or(1));
    lower_to(threads, from_file(folder / "cpu.cfs_quota_us"),
             1 / from_file(folder / "cpu.cfs_period_us").value_or(1));
  }
  return std::max(1, static_cast<int>(std::lround(threads)));
}

std::uint64_t allowed_memory(const std::filesystem::path& root) {
  constexpr double kMebibyte = 1 << 20;
  double bytes = static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE));
  lower_to(bytes, from_environment("SLURM_MEM_PER_NODE"), kMebibyte);
  const double cpus =
      from_environment("SLURM_CPUS_PER_TASK").value_or(from_environment("SLURM_CPUS_ON_NODE").value_or(1));
  lower_to(bytes, from_environment("SLURM_MEM_PER_CPU"), kMebibyte * cpus);
  for (const auto& folder : cgroup_folders(root)) {
    lower_to(bytes, from_file(folder / "memory.max"));
    lower_to(bytes, from_file(folder / "memory.high"));  // Beyond it the kernel slows a job to a crawl.
    lower_to(bytes, from_file(folder / "memory.limit_in_bytes"));
  }
  return static_cast<std::uint64_t>(bytes);
}

std::optional<AddressSpace> allowed_address_space(int threads) {
  // Measured once, so that later calls do not count what a search holds.
  static const std::optional<double> kFreeBytes = free_address_space();
  if (!kFreeBytes) return std::nullopt;
  // A stack of 4 MiB, and the thread's share of the allocators and of the engines' work space.
  constexpr double kBytesPerThread = 8 << 20;
  const double fitting = std::clamp<double>(*kFreeBytes / 4 / kBytesPerThread, 1, threads);
  const double bytes = *kFreeBytes - std::floor(fitting) * kBytesPerThread;
  return AddressSpace{static_cast<int>(fitting), static_cast<std::uint64_t>(std::max(bytes, 0.0))};
}

int startable_threads(int threads) {
  // For the threads that watch over a search, and the processes of the checker.
  constexpr int kSpare = 3;
  // Threads that were started stay, and would be counted against a second trial.
  static std::atomic<int> shown = 1;
  if (threads <= shown) return threads;
  return shown += std::max(threads_that_start(threads - shown + kSpare) - kSpare, 0);
}

}  // namespace sylver
