#include "base/machine/running_clock.hpp"

#include <atomic>
#include <ctime>
#include <mutex>

namespace sylver {
namespace {

using namespace std::chrono_literals;

RunningClock::duration read_clock(clockid_t clock) {
  timespec time{};
  clock_gettime(clock, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

}  // namespace

RunningClock::time_point RunningClock::now() {
  // Reading the processor time takes a call to the system, so it is done only this often.
  constexpr duration kSamplePeriod = 20ms;
  // A slow disk or a crowded node keeps a process waiting for less than this.
  constexpr duration kLongestWait = 500ms;
  static std::mutex mutex;
  static std::atomic<duration> sampled_at = read_clock(CLOCK_MONOTONIC);
  static std::atomic<duration> suspended{};
  static duration processor_time = read_clock(CLOCK_PROCESS_CPUTIME_ID);

  const duration wall = read_clock(CLOCK_MONOTONIC);
  if (wall - sampled_at.load() >= kSamplePeriod) {
    const std::lock_guard lock(mutex);
    const duration used = read_clock(CLOCK_PROCESS_CPUTIME_ID) - processor_time;
    const duration idle = wall - sampled_at.load() - used;
    if (idle > kLongestWait) suspended = suspended.load() + idle;
    processor_time += used;
    sampled_at = std::max(wall, sampled_at.load());
  }
  return time_point(wall - suspended.load());
}

}  // namespace sylver
