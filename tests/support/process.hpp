#pragma once

#include <chrono>

#include "support/support.hpp"

namespace sylver {

/// The program, as a process of its own, for tests that signal it or limit its files.
class Process {
 public:
  /// `command` replaces the program, and `largest_file` is its RLIMIT_FSIZE.
  explicit Process(Words words, std::optional<long> largest_file = std::nullopt,
                   const std::string& command = SYLVER_PROGRAM);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  void signal_after(std::chrono::milliseconds delay, int signal) const;
  /// The status is 128 plus the signal, if one ended it. `out` holds both streams.
  Finished wait();

 private:
  int id_ = 0;
  int pipe_ = -1;
};

/// Runs a line of bash, in which $SYLVER is the program, $SOURCE the checkout and $FAULTY a prefix that
/// preloads system_faults.cpp.
Process in_shell(const std::string& line);

}  // namespace sylver
