// Preloaded into the program, this makes a local disk behave like a troubled shared one.
//
//   FLOCK_ERRNO=N     flock fails with that error; with 0 it succeeds and locks nothing, as between two nodes
//   UNREADABLE=NAME   the first reads of a file whose path ends so fail with EIO
#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <string>

#include <sys/syscall.h>
#include <unistd.h>

extern "C" int flock(int descriptor, int operation) {
  const char* error = std::getenv("FLOCK_ERRNO");
  if (error == nullptr) return static_cast<int>(syscall(SYS_flock, descriptor, operation));
  errno = std::atoi(error);
  return errno == 0 ? 0 : -1;
}

extern "C" ssize_t pread64(int descriptor, void* bytes, size_t count, off64_t offset) {
  static int failures_left = 2;  // The program tries to open a file in two ways.
  const char* name = std::getenv("UNREADABLE");
  if (name != nullptr && failures_left > 0 &&
      std::filesystem::read_symlink("/proc/self/fd/" + std::to_string(descriptor)).string().ends_with(name)) {
    --failures_left;
    errno = EIO;
    return -1;
  }
  return syscall(SYS_pread64, descriptor, bytes, count, offset);
}

extern "C" ssize_t pread(int descriptor, void* bytes, size_t count, off_t offset) {
  return pread64(descriptor, bytes, count, offset);
}
