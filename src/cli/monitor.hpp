#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "base/budget/budget.hpp"
#include "cli/command.hpp"
#include "cli/stop_signals.hpp"

namespace sylver {

/// Watches over long work while it lives. It turns a signal into a stop request, and
/// shows progress: a bar on a terminal, and an occasional plain line in a log.
class Monitor {
 public:
  explicit Monitor(const Console& console);
  Monitor(const Monitor&) = delete;
  Monitor& operator=(const Monitor&) = delete;
  ~Monitor();

  std::stop_token stop_token() const { return stop_.get_token(); }
  ProgressCallback progress();
  /// For a call with these settings that it watches.
  Request request(const Settings& settings) {
    return {settings.search, settings.resources, stop_token(), progress()};
  }
  JobOptions watching(JobOptions options);

 private:
  std::chrono::duration<double> elapsed() const { return std::chrono::steady_clock::now() - start_; }
  void watch(const std::stop_token& finished);
  void show();

  const Console& console_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  StopSignals signals_;
  std::stop_source stop_;
  std::mutex mutex_;
  std::string activity_ = "searching";
  std::optional<double> share_;
  std::jthread watcher_;
};

}  // namespace sylver
