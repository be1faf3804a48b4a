// A decided subtree as a string of bits, for saved states. For each generator that a position can lose, from
// the largest down: whether that child is in the trie; and if so whether it is P, and the same for it.
#pragma once

#include "engine/finite/trie/descent.hpp"

namespace sylver {

class SubtreeRecord {
 public:
  SubtreeRecord() = default;
  explicit SubtreeRecord(std::vector<Word> words) : words_(std::move(words)) {}

  std::span<const Word> words() const { return words_; }

  /// The children of `node` that `among` names.
  template <class Node>
  void write(const NodeStore<Node>& store, Node node, Word among) {
    // A path may be too long for the stack of a thread.
    struct Frame {
      Node node;
      Word among;
      NodeIndex next;
    };
    for (std::vector<Frame> frames{{node, among, node.first_child()}}; !frames.empty();) {
      Frame& frame = frames.back();
      if (frame.among == 0) {
        frames.pop_back();
        continue;
      }
      const int offset = highest_bit(frame.among);
      frame.among ^= Word{1} << offset;
      if (!put((frame.node.children() >> offset & 1) != 0)) continue;
      const Node child = store[frame.next++];
      put(child.is_p());
      if (child.removable() != 0) frames.push_back({child, child.removable(), child.first_child()});
    }
  }

  /// Stands in for Descent::decide.
  template <class Node>
  typename Descent<Node>::Brood read(Descent<Node>& descent, const TreePath::Place& place, Word among) {
    struct Frame {
      TreePath::Place place;
      Word among;
      bool is_p;
      typename Descent<Node>::Brood brood{};
    };
    for (std::vector<Frame> frames{{place, among, false}};;) {
      Frame& frame = frames.back();
      if (frame.among == 0) {
        if (frames.size() == 1) return frame.brood;
        Frame& parent = frames[frames.size() - 2];
        descent.adopt(parent.brood, parent.place, frame.place.frobenius - parent.place.frobenius - 1,
                      descent.finish(frame.place, frame.is_p, frame.brood));
        descent.path.leave(frame.place);
        frames.pop_back();
        continue;
      }
      const int offset = highest_bit(frame.among);
      frame.among ^= Word{1} << offset;
      if (!get()) continue;
      const TreePath::Place child = descent.path.enter(frame.place, offset);
      descent.path.list_generators(child);
      frames.push_back({child, child.removable, get()});
    }
  }

 private:
  bool put(bool bit) {
    if (at_ % kWordBits == 0) words_.push_back(0);
    words_.back() |= Word{bit} << at_++ % kWordBits;
    return bit;
  }
  bool get() {
    const Word word = words_.at(at_ / kWordBits);
    return (word >> at_++ % kWordBits & 1) != 0;
  }

  std::vector<Word> words_;
  std::size_t at_ = 0;
};

}  // namespace sylver
