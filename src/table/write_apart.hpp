// After a failed write, HDF5 1.10 crashes its process at exit. Our programs leave by _exit then, but a host
// such as Python cannot.
#pragma once

#include <functional>

namespace sylver {

/// Sets whether write_apart() writes in a child process, which keeps that crash from the host. At first it
/// does not.
void protect_host_from_failed_writes(bool protects);

/// Runs `write`, which makes one file and changes nothing in memory. Throws FileError.
void write_apart(const std::function<void()>& write);

}  // namespace sylver
