// Preloaded into the program, this makes a local disk behave like a troubled shared one.
//
//   FLOCK_ERRNO=N     flock fails with that error; with 0 it succeeds and locks nothing, as between two nodes
//   UNREADABLE=NAME   the first reads of a file whose path ends so fail with EIO
//   MOST_THREADS=N    no more threads than that run at once, beside the first, as under `ulimit -u`
//   QUOTA=BYTES       a write fails if the files under the working directory would then hold more
#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <string>

#include <dlfcn.h>
#include <pthread.h>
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

extern "C" int pthread_create(pthread_t* thread, const pthread_attr_t* attributes, void* (*run)(void*),
                              void* argument) {
  const char* most = std::getenv("MOST_THREADS");
  if (most != nullptr &&
      std::distance(std::filesystem::directory_iterator("/proc/self/task"), {}) > std::atoi(most))
    return EAGAIN;
  return reinterpret_cast<decltype(&pthread_create)>(dlsym(RTLD_NEXT, "pthread_create"))(thread, attributes,
                                                                                         run, argument);
}

extern "C" ssize_t pwrite64(int descriptor, const void* bytes, size_t count, off64_t offset) {
  if (const char* quota = std::getenv("QUOTA")) {
    std::uintmax_t used = count;
    std::error_code error;
    for (std::filesystem::recursive_directory_iterator file(".", error), end; file != end;
         file.increment(error)) {
      const std::uintmax_t size = file->file_size(error);
      used += error ? 0 : size;
    }
    errno = EDQUOT;
    if (used > std::strtoull(quota, nullptr, 10)) return -1;
    errno = 0;
  }
  return syscall(SYS_pwrite64, descriptor, bytes, count, offset);
}

extern "C" ssize_t pwrite(int descriptor, const void* bytes, size_t count, off_t offset) {
  return pwrite64(descriptor, bytes, count, offset);
}
