// Decides a subtree of semigroups, depth first, with no look-ups at all.
//
// A position S carries its images: for each move x, the trie's node for S + x. If a child of S lacks g, its
// image is one step from that of S (NodeStore::step), and the new move g leads back to S. A position is P if
// none of its images is.
//
// Take the path to {4,5}, whose gaps are 1, 2, 3, 6, 7 and 11. Its parent {4,5,11} has images for the moves
// 2, 3, 6 and 7, and none is P, so it is P. Stepping by 11 leaves those four as they are, since each contains
// 11 as a sum. The new move 11 has the parent as its image. That is P, so {4,5} is N, won by 11.
//
// Three things keep this cheap. Children are entered from the largest generator down, so every node that a
// step reads is finished. An image that is neither P nor above a P-position stays so, and is dropped; about
// nine remain. And a P-image with no generator left to remove is the image of every descendant, so these are
// all N, and are not visited.
#pragma once

#include <cassert>

#include "engine/finite/trie/node_store.hpp"
#include "engine/finite/trie/tree_path.hpp"

namespace sylver {

template <class Node>
class Descent {
 public:
  using Place = TreePath::Place;

  /// The children of a position that are in the trie so far. Their nodes wait in the nursery of its genus.
  struct Brood {
    Word mask = 0;
    NodeIndex count = 0;
    bool are_leaves = true;
  };
  /// Thrown when `allowance` runs out.
  struct Exhausted {};
  /// Thrown when the images of a path need more room, which they then have.
  struct OutOfRoom {};

  Descent(const TrieRegion& region, NodeStore<Node>& store, MemoryAccount& memory)
      : path(region),
        p_positions(region.max_genus + 1),
        store_(store),
        frames_(region.max_genus + 1),
        reservation_(memory) {
    make_room_for_images(kFirstImagesPerGenus * (region.max_genus + 2));
    for (int genus = 0; genus <= region.max_genus; ++genus) {
      nurseries_.push_back(store.take(room_, Node::kWidth));
      std::fill_n(&store[nurseries_.back()], Node::kWidth, Node{});
    }
  }

  /// The images of a position, at the start of room for those of all its descendants.
  struct Images {
    Node* begin;
    Node* end;
    /// The least `removable` of those that are P; all ones if none is.
    Word least_winner;

    bool is_p() const { return least_winner == ~Word{0}; }
  };
  Images first_images(Node parent, std::span<const Node> of_parent, int offset) const {
    return step_images(parent, of_parent, offset, images_.get());
  }

  /// The generators whose children may have a P-position below them: up to the last of every P-image. A
  /// P-position is itself an image of its children.
  static Word unpruned(const Place& place, const Images& images) {
    const Word least = images.is_p() ? place.removable >> 1 : images.least_winner;
    return place.removable & ((Word{1} << std::bit_width(least)) - 1);
  }

  /// Decides the children that `open` names, and all below them. The path has listed the generators.
  template <class InstructionSet>
  Brood decide(const Place& place, const Images& images, Word open) {
    frames_.front() = {place, images, open};
    InstructionSet::run([&] { descend(); });
    return frames_.front().brood;
  }

  /// Adds a child, unless it has no part in the trie.
  void adopt(Brood& brood, const Place& parent, int offset, Node child) const {
    assert(brood.count < Node::kWidth && (brood.mask & ((Word{2} << offset) - 1)) == 0 &&
           "the largest generator comes first");
    store_[nurseries_[parent.genus] + brood.count] = child;
    brood.mask |= Word{child.is_live()} << offset;
    brood.count += child.is_live() ? 1 : 0;
    brood.are_leaves &= !child.is_live() || child == NodeStore<Node>::leaf();
  }

  /// Keeps a place for a child that is decided later.
  void reserve(Brood& brood, const Place& parent, int offset) const {
    store_[nurseries_[parent.genus] + brood.count++] = Node{};
    brood.mask |= Word{1} << offset;
    brood.are_leaves = false;
  }

  /// Gives the children their lasting place, and returns the position's node.
  Node finish(const Place& place, bool is_p, const Brood& brood) {
    p_positions[place.genus] += is_p ? 1 : 0;
    if (brood.are_leaves)
      return {is_p, place.removable, brood.mask, brood.count == 0 ? 0 : NodeStore<Node>::kLeaves};
    const NodeIndex first = store_.take(room_, brood.count);
    const Node* from = &store_[nurseries_[place.genus]];
    Node* to = &store_[first];
    constexpr NodeIndex kAlways = NodeStore<Node>::kSlack;
    std::copy_n(from, kAlways, to);
    if (brood.count > kAlways) std::copy_n(from, brood.count, to);
    return {is_p, place.removable, brood.mask, first};
  }

  TreePath path;
  /// The positions that may still be visited.
  std::int64_t allowance = 0;
  /// By genus.
  std::vector<std::int64_t> p_positions;

 private:
  struct Frame {
    Place place;
    Images images;
    /// The children that are still to be entered.
    Word open;
    Brood brood{};
  };

  static constexpr std::size_t kFirstImagesPerGenus = 24;

  void make_room_for_images(std::size_t count) {
    reservation_.add(count * sizeof(Node));
    reservation_.release(std::exchange(room_for_images_, count) * sizeof(Node));
    images_ = std::make_unique_for_overwrite<Node[]>(count);
  }

  [[gnu::noinline]] void widen() {
    make_room_for_images(2 * room_for_images_);
    throw OutOfRoom();
  }

  void descend() {
    // No position has more images than gaps.
    const Node* const last_room = images_.get() + room_for_images_ - frames_.size() - 2;
    Frame* const top = frames_.data();
    std::int64_t left = allowance;
    for (Frame* frame = top;;) {
      while (frame->open == 0) {
        if (frame == top) return void(allowance = left);
        leave(frame[-1], frame->place, finish(frame->place, frame->images.is_p(), frame->brood));
        --frame;
      }
      const int offset = highest_bit(frame->open);
      frame->open ^= Word{1} << offset;
      if (!path.has_child(frame->place, offset)) continue;
      if (--left < 0) throw Exhausted();
      const Place child = path.enter(frame->place, offset);
      const Node so_far(frame->images.is_p(), frame->place.removable, frame->brood.mask,
                        nurseries_[frame->place.genus]);
      const Images next =
          step_images(so_far, {frame->images.begin, frame->images.end}, offset, frame->images.end);
      const Word open = unpruned(child, next);
      if (open == 0) {
        leave(*frame, child, finish(child, next.is_p(), {}));
      } else {
        if (next.end > last_room) [[unlikely]]
          widen();
        path.list_generators(child);
        *++frame = {child, next, open};
      }
    }
  }

  void leave(Frame& parent, const Place& child, Node node) {
    adopt(parent.brood, parent.place, child.frobenius - parent.place.frobenius - 1, node);
    path.leave(child);
  }

  Images step_images(Node parent, std::span<const Node> of_parent, int offset, Node* room) const {
    Images images{room, room, ~Word{0}};
    const auto add = [&](Node image) {
      *images.end = image;
      images.end += image.is_live() ? 1 : 0;
      images.least_winner = std::min(images.least_winner, image.removable() | (Word{image.is_p()} - 1));
    };
    add(parent.advanced(offset + 1));
    for (const Node image : of_parent) add(store_.step(image, offset));
    return images;
  }

  NodeStore<Node>& store_;
  typename NodeStore<Node>::Room room_;
  std::vector<NodeIndex> nurseries_;
  std::vector<Frame> frames_;
  Reservation reservation_;
  std::unique_ptr<Node[]> images_;
  std::size_t room_for_images_ = 0;
};

}  // namespace sylver
