#pragma once

#include <cstdint>
#include <cstdlib>
#include <fstream>

#include <sys/resource.h>
#include <unistd.h>

#if defined(__GLIBC__)
#include <malloc.h>
#endif

namespace sylver {

/// Hands freed pages back to the system, so that what the process holds follows what it has accounted for.
inline void return_free_pages() {
#if defined(__GLIBC__)
  malloc_trim(0);
#endif
}

/// The bytes of the process that are in memory; 0 where that cannot be told, as beside the shadow memory of
/// a sanitizer.
inline std::uint64_t resident_bytes() {
  std::uint64_t pages = 0;
#ifndef SYLVER_SANITIZED
  std::ifstream("/proc/self/statm") >> pages >> pages;
#endif
  return pages * sysconf(_SC_PAGESIZE);
}

/// The GNU allocator reserves 64 MiB of addresses for each thread. Where `ulimit -v` counts them, one heap
/// serves all threads. Call it before any thread starts.
inline void share_heap_if_addresses_are_limited() {
#if defined(__GLIBC__)
  if (rlimit limit{}; getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY)
    mallopt(M_ARENA_MAX, 1);
#endif
}

}  // namespace sylver
