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

namespace check {

using Number = std::int64_t;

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
    return std::allocator<T>().allocate(count);
  }
  void deallocate(T* data, std::size_t count) {
    std::allocator<T>().deallocate(data, count);
    bytes_left += count * value_bytes;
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
