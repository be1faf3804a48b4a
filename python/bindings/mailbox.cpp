#include <future>
#include <utility>

#include "bindings.hpp"

namespace sylver::python {

std::timed_mutex& library_mutex() {
  static std::timed_mutex mutex;
  return mutex;
}

Notice Mailbox::notice() {
  return [this](std::string_view message) {
    const std::lock_guard lock(mutex_);
    notices_.emplace_back(message);
  };
}

ProgressCallback Mailbox::progress() {
  return [this](std::string_view activity, std::optional<double> share) {
    const std::lock_guard lock(mutex_);
    progress_.emplace(activity, share);
  };
}

std::vector<std::string> Mailbox::take_notices() {
  const std::lock_guard lock(mutex_);
  return std::exchange(notices_, {});
}

void Mailbox::deliver(const py::object& on_progress) {
  for (const std::string& notice : take_notices())
    py::module_::import("warnings").attr("warn")(text_of(notice));
  std::unique_lock lock(mutex_);
  const auto latest = std::exchange(progress_, std::nullopt);
  lock.unlock();
  if (latest && !on_progress.is_none()) on_progress(text_of(latest->first), latest->second);
}

void run_interruptibly(Mailbox& mail, const py::object& on_progress,
                       const std::function<void(const std::stop_token&)>& work) {
  constexpr std::chrono::milliseconds kPatience{50};
  std::stop_source stop;
  std::future<void> result = std::async(std::launch::async, [&] {
    std::unique_lock lock(library_mutex(), std::defer_lock);
    while (!lock.try_lock_for(kPatience)) {
      if (stop.stop_requested()) throw Stopped();
    }
    work(stop.get_token());
  });
  const auto is_done = [&] {
    const py::gil_scoped_release released;
    return result.wait_for(kPatience) == std::future_status::ready;
  };
  try {
    while (!is_done()) {
      if (PyErr_CheckSignals() != 0) throw py::error_already_set();
      mail.deliver(on_progress);
    }
  } catch (...) {
    stop.request_stop();
    while (!is_done()) {
    }
    throw;
  }
  mail.deliver(on_progress);
  result.get();
}

}  // namespace sylver::python
