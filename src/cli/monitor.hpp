#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "budget/budget.hpp"
#include "cli/command.hpp"
#include "cli/stop_signals.hpp"

namespace sylver {

/// Watches over long work while it lives. It turns a signal or a time-out into a stop request, and
/// shows progress: a bar on a terminal, and an occasional plain line in a log.
class Monitor {
 public:
  explicit Monitor(const Console& console,
                   std::optional<std::chrono::milliseconds> stop_after = std::nullopt);
  Monitor(const Monitor&) = delete;
  Monitor& operator=(const Monitor&) = delete;
  ~Monitor();

  std::stop_token stop_token() const { return stop_.get_token(); }
  ProgressCallback progress();
  /// Prints a line that stays.
  void say(std::string_view message);
  /// The same for a line of the command's output.
  void print(std::string_view line);
  /// Stops watching, and clears the line for other output.
  void finish();
  std::chrono::duration<double> elapsed() const { return std::chrono::steady_clock::now() - start_; }

 private:
  void watch(const std::stop_token& finished, std::optional<std::chrono::milliseconds> stop_after);
  void show();
  void erase_bar();

  const Console& console_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  StopSignals signals_;
  std::stop_source stop_;
  std::mutex mutex_;
  std::string activity_ = "searching";
  std::optional<double> share_;
  bool has_bar_ = false;
  std::jthread watcher_;
};

}  // namespace sylver
