// Failures, progress, the memory limit, and the one parallel loop. There is no mathematics here.
#pragma once

#include <atomic>
#include <cstdint>
#include <exception>
#include <iostream>
#include <memory>
#include <mutex>
#include <new>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

#include <sys/mman.h>

#if defined(__SANITIZE_ADDRESS__)
#define CHECK_SANITIZED
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define CHECK_SANITIZED
#endif
#endif

namespace check {

using Number = std::int64_t;

inline constexpr Number mebibyte = 1 << 20;

// The quotient, rounded up, of a >= 0 by b > 0.
inline Number ceiling(Number a, Number b) { return a / b + (a % b > 0 ? 1 : 0); }

// The proof is wrong or damaged.
struct Invalid : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// The proof may well be right, but this program, or this machine, cannot tell.
struct NotChecked : std::runtime_error {
  explicit NotChecked(const std::string& cause) : std::runtime_error("the proof was not checked: " + cause) {}
};

// The command is wrong, or names no proof that this program reads.
struct BadUsage : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// The memory limit is too low, by an amount that is known.
struct TooLittleMemory : std::bad_alloc {
  std::string needed;

  explicit TooLittleMemory(std::string amount) : needed(std::move(amount)) {}
};

template <class... Pieces>
std::string text(const Pieces&... pieces) {
  std::ostringstream out;
  (out << ... << pieces);
  return out.str();
}

template <class... Pieces>
void require(bool condition, const Pieces&... cause) {
  if (!condition) throw Invalid(text(cause...));
}

inline bool shows_progress = false;

// One line on standard error, if --progress asks for it.
template <class... Pieces>
void report_progress(const Pieces&... pieces) {
  if (shows_progress) std::cerr << text("progress: ", pieces..., '\n');
}

inline Number memory_limit = 0;
inline std::atomic<Number> bytes_left = 0;

// The product of two sizes. One that no memory could hold is refused, long before it overflows.
inline Number size_product(Number a, Number b) {
  if (a < 0 || b < 0 || (b > 0 && a > (Number{1} << 56) / b)) throw std::bad_alloc();
  return a * b;
}

// An allocator that charges the memory limit first.
template <class T>
struct Charged {
  using value_type = T;
  static constexpr Number value_bytes = sizeof(T);  // NOLINT(bugprone-sizeof-expression): T may be a pointer.
#ifdef CHECK_SANITIZED
  static constexpr Number large_bytes = INT64_MAX;  // The sanitizer guards only what it allocates itself.
#else
  static constexpr Number large_bytes = 2 * mebibyte;  // A huge page.
#endif

  Charged() = default;
  template <class Other>
  Charged(const Charged<Other>& /*other*/) {}
  bool operator==(const Charged&) const = default;

  T* allocate(std::size_t count) {
    const Number bytes = size_product(count, value_bytes);
    Number left = bytes_left;
    do {
      if (bytes > left) throw std::bad_alloc();
    } while (!bytes_left.compare_exchange_weak(left, left - bytes));
    if (bytes < large_bytes) return std::allocator<T>().allocate(count);
    // Large arrays come straight from the system, so that freeing one lowers the resident memory.
    void* data = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (data == MAP_FAILED) {
      bytes_left += bytes;
      throw std::bad_alloc();
    }
#ifdef MADV_HUGEPAGE
    madvise(data, bytes, MADV_HUGEPAGE);
#endif
    return static_cast<T*>(data);
  }
  void deallocate(T* data, std::size_t count) {
    const Number bytes = count * value_bytes;
    if (bytes < large_bytes) {
      std::allocator<T>().deallocate(data, count);
    } else {
      munmap(data, bytes);
    }
    bytes_left += bytes;
  }
};

template <class T>
using Vector = std::vector<T, Charged<T>>;

// Calls work(row) for begin <= row < end. Throws what the least failing row threw, on any number of threads.
template <class Work>
void for_each_row(Number begin, Number end, [[maybe_unused]] int threads, const Work& work) {
  std::atomic<Number> failed_row = end;
  std::exception_ptr failure;
  std::mutex mutex;
#ifdef _OPENMP
#pragma omp parallel for schedule(dynamic) num_threads(threads)
#endif
  for (Number row = begin; row < end; ++row) {
    try {
      if (row < failed_row) work(row);
    } catch (...) {
      const std::lock_guard lock(mutex);
      if (row < failed_row) {
        failed_row = row;
        failure = std::current_exception();
      }
    }
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace check
