#pragma once

#include <cstdlib>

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

}  // namespace sylver
