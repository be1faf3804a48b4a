// Memory for the inner loops of a sweep: counted, left uninitialised, and taken only when it is needed.
#pragma once

#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

#include "base/budget/budget.hpp"

namespace sylver::finite {

/// An array of plain values that can grow.
template <class T>
class Buffer {
 public:
  T* data() const { return values_.get(); }

  /// Makes room for `count` values, keeps the first `kept`, and returns the start. Throws LimitReached.
  T* reserve(std::size_t count, std::size_t kept, Reservation& reservation) {
    if (count > capacity_) grow(count + count / 2, kept, reservation);
    return data();
  }

 private:
  [[gnu::noinline]] void grow(std::size_t capacity, std::size_t kept, Reservation& reservation) {
    reservation.add(capacity * sizeof(T));
    auto values = std::make_unique_for_overwrite<T[]>(capacity);
    std::copy_n(values_.get(), kept, values.get());
    values_ = std::move(values);
    reservation.release(std::exchange(capacity_, capacity) * sizeof(T));
  }

  std::unique_ptr<T[]> values_;
  std::size_t capacity_ = 0;
};

/// Memory that stays where it is, and is given back in the reverse order.
class StackArena {
 public:
  struct Mark {
    std::size_t block = 0;
    std::size_t used = 0;
  };

  explicit StackArena(Reservation& reservation) : reservation_(reservation) {}

  /// Aligned as a word. Throws LimitReached.
  void* allocate(std::size_t bytes) {
    const std::size_t words = (bytes + sizeof(std::uint64_t) - 1) / sizeof(std::uint64_t);
    if (top_.used + words > blocks_[top_.block].size) open_block(words);
    return blocks_[top_.block].words.data() + std::exchange(top_.used, top_.used + words);
  }

  Mark mark() const { return top_; }
  /// Gives back all that was allocated since.
  void release_to(Mark mark) { top_ = mark; }

 private:
  struct Block {
    Buffer<std::uint64_t> words;
    std::size_t size = 0;
  };

  [[gnu::noinline]] void open_block(std::size_t words) {
    constexpr std::size_t kLeastWords = 1 << 12;
    if (top_.block + 1 == blocks_.size()) blocks_.emplace_back();
    Block& block = blocks_[top_.block + 1];
    const std::size_t size = std::max({block.size, words, kLeastWords});
    block.words.reserve(size, 0, reservation_);
    block.size = size;
    top_ = {top_.block + 1, 0};
  }

  Reservation& reservation_;
  /// The first is empty.
  std::vector<Block> blocks_{1};
  Mark top_;
};

}  // namespace sylver::finite
