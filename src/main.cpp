#include <csignal>
#include <iostream>

#include <unistd.h>

#include "base/machine/heap.hpp"
#include "cli/command.hpp"
#include "table/table_file.hpp"

int main(int argc, char** argv) {
  // A file that outgrows `ulimit -f` is then a failed write with a message, like a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
  sylver::share_heap_if_addresses_are_limited();
  std::ios::sync_with_stdio(false);
  const sylver::Console console{std::cin, std::cout, std::cerr, isatty(STDERR_FILENO) != 0};
  const sylver::ExitStatus status = sylver::run_program({argv + 1, argv + argc}, console);
  // After a failed write, even one that was made good, HDF5 1.10 crashes in its exit handlers.
  if (status == sylver::ExitStatus::failed || sylver::has_any_write_failed()) {
    std::cout.flush();
    _exit(static_cast<int>(status));
  }
  return static_cast<int>(status);
}
