#pragma once

#include <csignal>
#include <map>

#include <sys/resource.h>

namespace sylver {

/// While it lives, the signals that would end the process are only noted, so that the work can be saved
/// first. Once one has come they stay caught: `timeout` sends two, and the kernel repeats SIGXCPU every
/// second.
class StopSignals {
 public:
  StopSignals();
  StopSignals(const StopSignals&) = delete;
  StopSignals& operator=(const StopSignals&) = delete;
  ~StopSignals();

  static bool has_come();

 private:
  void replace_handler(int signal, void (*handler)(int));

  std::map<int, struct sigaction> earlier_handlers_;
  rlimit earlier_processor_limit_{};
};

}  // namespace sylver
