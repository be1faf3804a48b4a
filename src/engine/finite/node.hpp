// A node of the sweep's tree, with its images.
//
// In a tall position such as {12,15,21,20002}, thousands of numbers in a row become gaps, and each adds an
// image. Most of those wait for a number far ahead. To step them all at every node would make the time cubic,
// so they rest: they are put aside for a stretch of numbers, and looked at only once in each stretch.
#pragma once

#include "engine/finite/images.hpp"
#include "engine/finite/sweep_tree.hpp"

namespace sylver::finite {

class Node {
 public:
  /// The top of the tree, without images.
  explicit Node(const SweepTree& tree) : gaps(tree.top), stretch_(tree.stretch) {}

  /// Those decided so far, and the open numbers.
  NodeGaps gaps;
  /// Those that do not rest.
  Buffer<Image> images;
  std::size_t image_count = 0;

  std::span<const Image> waking_images() const { return {images.data(), image_count}; }
  std::size_t resting_count() const { return resting_count_; }

  /// Forgets the resting images. None rests in the first stretch, which is all that most nodes have.
  void start_stretches(int number) {
    resting_count_ = 0;
    stretch_end_ = number + stretch_;
  }
  bool is_past_stretch(int number) const { return number >= stretch_end_; }

  /// Starts a stretch at the open number. An image rests if it waits for a number beyond that stretch, and
  /// `may_rest` agrees. The waking ones keep their order.
  template <class MayRest>
  void next_stretch(int number, Reservation& reservation, MayRest&& may_rest) {
    stretch_end_ = number + stretch_;
    const auto rests = [&](const Image& image) { return image.next >= stretch_end_ && may_rest(image); };
    Image* const resting = resting_.reserve(resting_count_ + image_count, resting_count_, reservation);
    wake_from(std::partition(resting, resting + resting_count_, rests) - resting, reservation);
    Image* out = images.data();
    for (const Image& image : waking_images()) (rests(image) ? resting[resting_count_++] : *out++) = image;
    image_count = out - images.data();
  }

  void drop_images() { image_count = resting_count_ = 0; }
  void wake_all(Reservation& reservation) {
    if (resting_count_ > 0) wake_from(0, reservation);
  }

 private:
  [[gnu::noinline]] void wake_from(std::size_t first, Reservation& reservation) {
    const std::size_t count = resting_count_ - first;
    std::copy_n(resting_.data() + first, count,
                images.reserve(image_count + count, image_count, reservation) + image_count);
    image_count += count;
    resting_count_ = first;
  }

  Buffer<Image> resting_;
  std::size_t resting_count_ = 0;
  int stretch_;
  int stretch_end_ = 0;
};

}  // namespace sylver::finite
