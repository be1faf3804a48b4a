// After a failed write, HDF5 1.10 crashes its process at exit. Our programs leave by _exit then, but a host
// such as Python cannot.
#pragma once

#include <functional>

namespace sylver {

/// Whether write_apart() uses a child process.
void protect_host_from_failed_writes(bool protects);

/// Runs `write`, which makes one file and changes nothing in memory. Throws FileError.
void write_apart(const std::function<void()>& write);

}  // namespace sylver
