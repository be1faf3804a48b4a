#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <functional>

namespace sylver {

/// Says when to save rows, facts or the state of an engine. That is after a fixed interval, or later if
/// saving would otherwise take more than 3% of the time. Any thread may ask.
class SaveClock {
 public:
  using Clock = std::chrono::steady_clock;

  /// A slow save puts the next one off for no longer than `most_patience`. The interval 0 means always.
  explicit SaveClock(std::chrono::milliseconds interval,
                     Clock::duration most_patience = Clock::duration::max())
      : interval_(interval), most_patience_(interval.count() == 0 ? Clock::duration(0) : most_patience) {
    restart();
  }

  bool is_due() const { return Clock::now() >= due_.load(); }
  void restart() { due_ = Clock::now() + interval_; }

  void time(const std::function<void()>& save) {
    constexpr int kWaitsPerSave = 32;
    const Clock::time_point start = Clock::now();
    save();
    const Clock::duration patience = std::min(kWaitsPerSave * (Clock::now() - start), most_patience_);
    due_ = Clock::now() + std::max<Clock::duration>(interval_, patience);
  }

 private:
  std::chrono::milliseconds interval_;
  Clock::duration most_patience_;
  std::atomic<Clock::time_point> due_;
};

}  // namespace sylver
