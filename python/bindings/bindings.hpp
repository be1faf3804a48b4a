// The module sylver._core. It uses only the public headers, and python/sylver gives it its Python manners.
#pragma once

#include <chrono>
#include <mutex>

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

#include "sylver/sylver.hpp"

namespace sylver::python {

namespace py = pybind11;

void bind_position(py::module_& module);
void bind_solver(py::module_& module);
void bind_tables(py::module_& module);
void bind_jobs(py::module_& module);

/// Messages quote file names and files, which need not be UTF-8.
py::str text_of(std::string_view bytes);

/// HDF5 is not thread-safe, and one search uses all the cores, so the library runs one call at a time.
std::timed_mutex& library_mutex();

/// What the threads of the library have to tell, until the thread that holds the interpreter passes it on.
class Mailbox {
 public:
  Notice notice();
  ProgressCallback progress();
  /// Turns the notices into warnings, and shows `on_progress` the latest progress, unless it is None.
  void deliver(const py::object& on_progress = py::none());
  std::vector<std::string> take_notices();

 private:
  std::mutex mutex_;
  std::vector<std::string> notices_;
  std::optional<std::pair<std::string, std::optional<double>>> progress_;
};

/// Runs `work` in a thread of its own. This one lets other Python threads run, delivers the mail, and watches
/// for Ctrl-C. If that or a callback raises an exception, the work is stopped first.
void run_interruptibly(Mailbox& mail, const py::object& on_progress,
                       const std::function<void(const std::stop_token&)>& work);

/// The same for work that returns something.
template <class Work>
auto interruptibly(Mailbox& mail, const py::object& on_progress, Work&& work) {
  std::optional<std::invoke_result_t<Work, std::stop_token>> result;
  run_interruptibly(mail, on_progress, [&](const std::stop_token& stop) { result = work(stop); });
  return std::move(*result);
}

/// The options of a call, and the Python function that hears of its progress.
struct Call {
  Request request;
  py::object on_progress = py::none();

  /// Runs `work(request)` interruptibly.
  template <class Work>
  auto run(Mailbox& mail, Work&& work) const {
    return interruptibly(mail, on_progress,
                         [&, reports = !on_progress.is_none()](const std::stop_token& stop) {
                           return work(Request{request.search, request.resources, stop,
                                               reports ? mail.progress() : ProgressCallback()});
                         });
  }
};

}  // namespace sylver::python
