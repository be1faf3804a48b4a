#include "cli/stop_signals.hpp"

#include <algorithm>
#include <atomic>
#include <ctime>

namespace sylver {
namespace {

/// When the first signal came, in milliseconds of the monotonic clock; 0 before that.
std::atomic<std::int64_t> first_signal_at = 0;

// Ctrl-C, pressed again after a second, ends the process at once. Sooner, it is `timeout` sending two.
void note_signal(int signal) {
  timespec time{};
  clock_gettime(CLOCK_MONOTONIC, &time);
  const std::int64_t now = time.tv_sec * 1000 + time.tv_nsec / 1'000'000 + 1;
  std::int64_t first = 0;
  if (first_signal_at.compare_exchange_strong(first, now) || signal != SIGINT || now - first < 1000) return;
  std::signal(SIGINT, SIG_DFL);
  std::raise(SIGINT);
}

bool is_ignored(int signal) {
  struct sigaction action {};
  sigaction(signal, nullptr, &action);
  return action.sa_handler == SIG_IGN;
}

}  // namespace

StopSignals::StopSignals() {
  first_signal_at = 0;
  for (const int signal : {SIGINT, SIGTERM, SIGQUIT, SIGUSR1, SIGUSR2, SIGALRM, SIGXCPU})
    replace_handler(signal, note_signal);
  if (!is_ignored(SIGHUP)) replace_handler(SIGHUP, note_signal);  // Under nohup it ends nothing.
  // Ctrl-C also ends the `tee` that reads our messages, and the next one must not end us.
  replace_handler(SIGPIPE, SIG_IGN);

  // `ulimit -t` makes both limits equal, and then the kernel kills with no SIGXCPU before. Keep a tenth for
  // saving.
  getrlimit(RLIMIT_CPU, &earlier_processor_limit_);
  rlimit limit = earlier_processor_limit_;
  if (limit.rlim_max == RLIM_INFINITY || limit.rlim_cur < limit.rlim_max || limit.rlim_max < 2) return;
  constexpr rlim_t kMostSecondsForSaving = 600;
  limit.rlim_cur -= std::clamp<rlim_t>(limit.rlim_max / 10, 1, kMostSecondsForSaving);
  setrlimit(RLIMIT_CPU, &limit);
}

StopSignals::~StopSignals() {
  if (has_come()) return;
  setrlimit(RLIMIT_CPU, &earlier_processor_limit_);
  for (const auto& [signal, action] : earlier_handlers_) sigaction(signal, &action, nullptr);
}

bool StopSignals::has_come() { return first_signal_at != 0; }

void StopSignals::replace_handler(int signal, void (*handler)(int)) {
  struct sigaction action {};
  action.sa_handler = handler;
  action.sa_flags = SA_RESTART;
  sigaction(signal, &action, &earlier_handlers_[signal]);
}

}  // namespace sylver
