// The module sylver._core. It uses only the public headers, and python/sylver gives it its Python manners.
#pragma once

#include <chrono>
#include <future>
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

/// Messages quote file names and files, which need not be UTF-8.
py::str text_of(std::string_view bytes);

/// HDF5 is not thread-safe, and one search uses all the cores, so the library runs one call at a time.
std::timed_mutex& library_mutex();

/// Runs `work(stop_token)` in a thread of its own, while this one lets other Python threads run and watches
/// for Ctrl-C.
template <class Work>
auto interruptibly(Work&& work) {
  constexpr std::chrono::milliseconds kPatience{50};
  std::stop_source stop;
  auto result = std::async(std::launch::async, [&] {
    std::unique_lock lock(library_mutex(), std::defer_lock);
    while (!lock.try_lock_for(kPatience)) {
      if (stop.stop_requested()) throw Stopped();
    }
    return work(stop.get_token());
  });
  const auto is_done = [&] {
    const py::gil_scoped_release released;
    return result.wait_for(kPatience) == std::future_status::ready;
  };
  while (!is_done()) {
    if (PyErr_CheckSignals() == 0) continue;
    stop.request_stop();
    while (!is_done()) {
    }
    throw py::error_already_set();
  }
  return result.get();
}

}  // namespace sylver::python
