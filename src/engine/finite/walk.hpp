// Walks from the top of the tree to one node, and finds the images that a descent has there. A task starts
// that way. So does a question about a position: the images that end at a P-position are its winning moves.
#pragma once

#include "engine/finite/node.hpp"

namespace sylver::finite {

template <class Set>
class Walk {
 public:
  /// The image of this move follows the position itself.
  static constexpr int kNoMove = 0;

  Walk(const SweepTree& tree, ImageStepper<Set>& stepper, Reservation& reservation)
      : top_(tree.top), stepper_(stepper), reservation_(reservation), other_(tree) {}

  /// Leaves `node` where the open numbers below `end` are decided. `is_member` decides each in turn, and
  /// `on_end` is as for step_all(). Without `FollowsMoves`, the only image is that of kNoMove. Once no image
  /// is left, it stops if `may_stop`.
  template <bool FollowsMoves, class IsMember, class OnEnd>
  void run(Node& node, int end, bool may_stop, IsMember&& is_member, OnEnd&& on_end) {
    const auto note_end = [&](int move, Link link) { return link == Link::all_n() || on_end(move, link); };
    node.gaps = top_;
    Image* out = node.images.reserve(1, 0, reservation_);
    note_end(kNoMove, stepper_.arrive(Link::to_promise(0), kNoMove, top_, out));
    node.image_count = out - node.images.data();
    node.start_stretches(0);
    const auto has_images = [&] { return node.image_count + node.resting_count() > 0; };

    // 1 is a gap, and no move.
    for (int number = 1; number < node.gaps.last() && (has_images() || !may_stop);) {
      number = node.gaps.next_above(number);
      if (number >= end) break;
      // A gap leaves an image that waits as it is. The position's own image stays awake, and so first.
      if (FollowsMoves && node.is_past_stretch(number))
        node.next_stretch(number, reservation_, [](const Image& image) { return image.move != kNoMove; });
      const bool becomes_member = is_member(number);
      if (becomes_member) node.wake_all(reservation_);
      Image* const begin = out = other_.images.reserve(node.image_count + 1, 0, reservation_);
      if (becomes_member) {
        other_.gaps.assign_after(node.gaps, number);
        stepper_.template step_all<false>(node.waking_images(), number, node.gaps, other_.gaps, out, on_end);
        std::swap(node.gaps, other_.gaps);
      } else {
        stepper_.template step_all<true>(node.waking_images(), number, node.gaps, node.gaps, out, on_end);
        // The image of this move is the position's own member branch.
        if (const Image* own = node.images.data();
            FollowsMoves && node.image_count > 0 && own->move == kNoMove && own->next == number) {
          Image branch = *own;
          branch.move = number;
          note_end(number, stepper_.template step<false>(branch, node.gaps, out));
        }
      }
      std::swap(node.images, other_.images);
      node.image_count = out - begin;
    }
    node.wake_all(reservation_);
  }

 private:
  const NodeGaps& top_;
  ImageStepper<Set>& stepper_;
  Reservation& reservation_;
  Node other_;
};

}  // namespace sylver::finite
