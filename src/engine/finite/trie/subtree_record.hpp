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
    NodeIndex next = node.first_child();
    for (; among != 0; among ^= Word{1} << highest_bit(among)) {
      if (!put((node.children() >> highest_bit(among) & 1) != 0)) continue;
      const Node child = store[next++];
      put(child.is_p());
      write(store, child, child.removable());
    }
  }

  /// Stands in for Descent::decide.
  template <class Node>
  typename Descent<Node>::Brood read(Descent<Node>& descent, const TreePath::Place& place, Word among) {
    typename Descent<Node>::Brood brood;
    for (; among != 0; among ^= Word{1} << highest_bit(among)) {
      if (!get()) continue;
      const bool is_p = get();
      const TreePath::Place child = descent.path.enter(place, highest_bit(among));
      descent.path.list_generators(child);
      descent.adopt(brood, place, highest_bit(among),
                    descent.finish(child, is_p, read(descent, child, child.removable)));
      descent.path.leave(child);
    }
    return brood;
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
