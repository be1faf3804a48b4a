#include "job/store/presence.hpp"

#include <algorithm>
#include <csignal>
#include <fstream>
#include <optional>
#include <random>
#include <utility>
#include <vector>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text/digest.hpp"
#include "base/text/strings.hpp"
#include "table/atomic_file.hpp"

namespace sylver {
namespace {

constexpr std::chrono::seconds kBeatEvery{10};
// Long enough for a slow disk, and for the clocks of two nodes to differ.
constexpr std::chrono::minutes kSilentIfDead{2};
// A job may be suspended for days, and is silent then too.
constexpr std::chrono::weeks kSilentIfAbandoned{1};

bool names_a_role(std::string_view name, std::string_view prefix) {
  if (!name.starts_with(prefix)) return false;
  std::string role(name.substr(prefix.size()));
  std::erase_if(role, is_digit);
  return role == "whole" || role == "merge" || role == "shard--of-";
}

// Where the system does not say, each process is a place of its own.
std::string this_place() {
  std::string boot;
  std::ifstream("/proc/sys/kernel/random/boot_id") >> boot;
  std::error_code error;
  const std::filesystem::path numbers = std::filesystem::read_symlink("/proc/self/ns/pid", error);
  return digest_of(boot.empty() || error ? std::to_string(std::random_device()()) : boot + numbers.string());
}

struct Process {
  std::filesystem::path scratch;
  std::string role;
  bool is_alive;
  bool has_abandoned_scratch;
};

std::vector<Process> processes_in(const std::filesystem::path& folder) {
  static const std::string kHere = this_place();
  std::vector<Process> all;
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
    const std::vector<std::string> parts = split(entry.path().filename().string(), '@');
    const auto touched = entry.last_write_time(error);
    if (error || !names_a_role(parts.front(), "scratch-")) continue;
    const auto silence = std::filesystem::file_time_type::clock::now() - touched;
    const bool is_here = parts.size() == 4 && parts[1] == kHere;
    // Release 1.1 named no owner.
    const bool is_gone =
        parts.size() == 1 || (is_here && kill(std::atoi(parts[2].c_str()), 0) != 0 && errno == ESRCH);
    all.push_back({entry.path(), parts.front().substr(std::size("scratch-") - 1),
                   !is_gone && silence < (is_here ? kSilentIfAbandoned : kSilentIfDead),
                   is_gone || silence > kSilentIfAbandoned});
  }
  return all;
}

void clear_abandoned(const std::filesystem::path& folder) {
  for (const Process& process : processes_in(folder)) {
    std::error_code ignored;
    if (process.has_abandoned_scratch) std::filesystem::remove_all(process.scratch, ignored);
  }
}

}  // namespace

bool is_at_work(const std::filesystem::path& folder, const std::string& role) {
  return std::ranges::any_of(
      processes_in(folder), [&](const Process& process) { return process.is_alive && process.role == role; });
}

// The lock only spares double work. Without it, unique temporary names keep us safe.
Presence::Presence(std::filesystem::path folder, std::string role, const std::function<void()>& wait)
    : folder_(std::move(folder)), role_(std::move(role)) {
  // The process that has the lock may be just about to make its scratch folder.
  constexpr int kMostWaitsForNobody = 5;
  const std::filesystem::path lock = folder_ / ("lock-" + role_);
  for (int waits_for_nobody = 0; waits_for_nobody < kMostWaitsForNobody;) {
    check_writable(lock);
    lock_descriptor_ = open(lock.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    const bool is_held = flock(lock_descriptor_, LOCK_EX | LOCK_NB) == 0;
    if (is_held ? exists(lock) : errno != EWOULDBLOCK) break;
    close(std::exchange(lock_descriptor_, -1));
    waits_for_nobody = is_at_work(folder_, role_) ? 0 : waits_for_nobody + 1;
    wait();
  }
  clear_abandoned(folder_);
  scratch_ =
      folder_ / fmt::format("scratch-{}@{}@{}@{:08x}", role_, this_place(), getpid(), std::random_device()());
  std::error_code reported_on_writing;
  std::filesystem::create_directories(scratch_, reported_on_writing);
  heartbeat_.emplace([scratch = absolute(scratch_), end = has_ended_.get_future().share()] {
    while (end.wait_for(kBeatEvery) == std::future_status::timeout)
      utimensat(AT_FDCWD, scratch.c_str(), nullptr, 0);
  });
}

Presence::~Presence() {
  has_ended_.set_value();
  std::error_code ignored;
  std::filesystem::remove_all(scratch_, ignored);
  if (lock_descriptor_ >= 0) close(lock_descriptor_);
}

bool Presence::has_twin() const {
  return std::ranges::any_of(processes_in(folder_), [&](const Process& process) {
    return process.is_alive && process.role == role_ && process.scratch != scratch_;
  });
}

bool Presence::leave_as_last() {
  std::error_code ignored;
  std::filesystem::remove_all(scratch_, ignored);
  clear_abandoned(folder_);
  return std::ranges::none_of(processes_in(folder_), &Process::is_alive);
}

void Presence::remove_locks() const {
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(folder_, ignored)) {
    if (names_a_role(entry.path().filename().string(), "lock-"))
      std::filesystem::remove(entry.path(), ignored);
  }
}

}  // namespace sylver
