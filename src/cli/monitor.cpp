#include "cli/monitor.hpp"

#include <algorithm>
#include <ostream>

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/text/quantities.hpp"

namespace sylver {
namespace {

using namespace std::chrono_literals;

int terminal_columns() {
  constexpr int kUsualColumns = 80;
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : kUsualColumns;
}

}  // namespace

Monitor::Monitor(const Console& console)
    : console_(console), watcher_([this](const std::stop_token& finished) { watch(finished); }) {}

Monitor::~Monitor() {
  watcher_ = {};
  console_.write(console_.error, "");
}

ProgressCallback Monitor::progress() {
  return [this](std::string_view activity, std::optional<double> share) {
    const std::lock_guard lock(mutex_);
    activity_ = activity;
    share_ = share;
  };
}

JobOptions Monitor::watching(JobOptions options) {
  options.stop = stop_token();
  options.progress = progress();
  options.notice = console_.notice();
  return options;
}

void Monitor::watch(const std::stop_token& finished) {
  std::condition_variable_any never_notified;
  std::chrono::duration<double> next_show = console_.error_is_terminal ? 500ms : 10s;
  std::unique_lock lock(mutex_);
  while (!finished.stop_requested()) {
    if (StopSignals::has_come()) stop_.request_stop();
    if (elapsed() >= next_show) {
      show();
      // A night's log gets a line every two minutes.
      next_show = elapsed() + (console_.error_is_terminal
                                   ? 200ms
                                   : std::clamp<std::chrono::duration<double>>(elapsed() / 2, 10s, 2min));
    }
    never_notified.wait_for(lock, finished, 25ms, [] { return false; });
  }
}

void Monitor::show() {
  constexpr int kBarWidth = 20;
  const double share = std::clamp(share_.value_or(0), 0.0, 1.0);
  // One hard row has no share to show.
  const std::string percent = share > 0 ? fmt::format("{:3.0f}% ", 100 * share) : "";
  const std::string activity = stop_.stop_requested() ? "stopping" : activity_;
  if (!console_.error_is_terminal) {
    console_.write(console_.error, fmt::format("[{}] {}{}\n", format_duration(elapsed()), percent, activity));
    return;
  }
  const std::string bar =
      share_
          ? fmt::format("[{:{}}] ", std::string(static_cast<std::size_t>(share * kBarWidth), '#'), kBarWidth)
          : "";
  const std::string line = fmt::format("{}{}{}  {}", bar, percent, format_duration(elapsed()), activity);
  console_.write(console_.error, fmt::format("{:.{}}", line, terminal_columns() - 1), true);
}

}  // namespace sylver
