#pragma once

#include <cstdint>
#include <vector>

#include <boost/align/aligned_allocator.hpp>

namespace sylver::plane {

/// Words that start on a cache line, so that they may be read as vectors of any width.
using AlignedWords = std::vector<std::uint64_t, boost::alignment::aligned_allocator<std::uint64_t, 64>>;

/// A place for a value while it is needed. Slot 0 always holds zeros, and slot 1 takes what nobody reads.
using Slot = std::uint32_t;
inline constexpr Slot kZeroSlot = 0;
inline constexpr Slot kUnreadSlot = 1;

/// Hands out the slot that was given back last, since that is still in the cache.
class Slots {
 public:
  Slot take() {
    if (spare_.empty()) return count_++;
    const Slot slot = spare_.back();
    spare_.pop_back();
    return slot;
  }
  void give_back(Slot slot) { spare_.push_back(slot); }
  std::size_t count() const { return count_; }

 private:
  Slot count_ = kUnreadSlot + 1;
  std::vector<Slot> spare_;
};

}  // namespace sylver::plane
