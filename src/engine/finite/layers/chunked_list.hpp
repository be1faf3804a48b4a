#pragma once

#include <algorithm>
#include <vector>

#include "budget/budget.hpp"

namespace sylver {

/// A list that grows without copying, in chunks that are the units of parallel work and of accounting.
template <class Item>
class ChunkedList {
 public:
  using Chunk = std::vector<Item>;

  void push(Item item, std::size_t item_bytes, Reservation& reservation) {
    if (chunks_.empty() || chunks_.back().size() == chunks_.back().capacity()) grow(item_bytes, reservation);
    chunks_.back().push_back(std::move(item));
  }

  const std::vector<Chunk>& chunks() const { return chunks_; }

  void take_back(std::vector<Chunk>& chunks) {
    for (Chunk& chunk : chunks) {
      if (!chunk.empty()) chunks_.push_back(std::move(chunk));
    }
  }

  void move_to(std::vector<Chunk>& chunks) {
    std::move(chunks_.begin(), chunks_.end(), std::back_inserter(chunks));
    chunks_.clear();
  }

  static void free(Chunk& chunk, std::size_t item_bytes, Reservation& reservation) {
    reservation.release(chunk.capacity() * item_bytes);
    chunk = Chunk();
  }

 private:
  // The first chunks are small, so that a short list wastes little and still spreads over the threads.
  [[gnu::noinline]] void grow(std::size_t item_bytes, Reservation& reservation) {
    constexpr std::size_t kLargestChunkBytes = 8192;
    const std::size_t capacity =
        std::max<std::size_t>(1, kLargestChunkBytes / (chunks_.size() < 4 ? 4 : 1) / item_bytes);
    reservation.add(capacity * item_bytes);
    chunks_.emplace_back().reserve(capacity);
  }

  std::vector<Chunk> chunks_;
};

}  // namespace sylver
