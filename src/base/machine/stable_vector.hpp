#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <vector>

namespace sylver {

/// A vector whose elements never move, so that threads may use them while one thread at a time adds more.
template <class T>
class StableVector {
 public:
  std::size_t size() const { return size_; }

  /// Adds a default element.
  T& grow() {
    if (std::has_single_bit(size_ + 1)) segments_[segment_of(size_)] = std::vector<T>(size_ + 1);
    return (*this)[size_++];
  }

  T& operator[](std::size_t index) { return segments_[segment_of(index)][place_of(index)]; }
  const T& operator[](std::size_t index) const { return segments_[segment_of(index)][place_of(index)]; }

 private:
  static int segment_of(std::size_t index) { return 63 - std::countl_zero(index + 1); }
  static std::size_t place_of(std::size_t index) { return index + 1 - (std::size_t{1} << segment_of(index)); }

  /// Segment k has 2^k elements.
  std::array<std::vector<T>, 64> segments_;
  std::size_t size_ = 0;
};

}  // namespace sylver
