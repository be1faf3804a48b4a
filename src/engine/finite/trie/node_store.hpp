// The nodes of a trie, in chunks that never move. Each thread fills chunks of its own.
#pragma once

#include <cassert>
#include <memory>

#include "budget/budget.hpp"
#include "engine/finite/trie/trie_node.hpp"
#include "machine/page_arena.hpp"

namespace sylver {

template <class Node>
class NodeStore {
 public:
  /// Node 0 is N, with nothing below it. From kLeaves on lie P-positions without children, for all to share.
  static constexpr NodeIndex kLeaves = 1;
  static Node leaf() { return {true, 0, 0, 0}; }

  /// The unused part of one thread's chunk.
  struct Room {
    NodeIndex next = 0;
    NodeIndex end = 0;
  };

  NodeStore(MemoryAccount& memory, NodeIndex most_nodes)
      : most_nodes_(most_nodes),
        reservation_(memory),
        chunks_(std::make_unique_for_overwrite<Node*[]>(kMostTrieNodes / kChunk)) {
    Room room;
    Node* first = &(*this)[take(room, kLeaves + Node::kWidth)];
    *first = Node{};
    std::fill_n(first + kLeaves, Node::kWidth, leaf());
  }

  Node& operator[](NodeIndex index) const { return chunks_[index / kChunk][index % kChunk]; }

  /// Consecutive nodes. A few more after them may be written, to no effect. Throws LimitReached.
  NodeIndex take(Room& room, NodeIndex count) {
    assert(count + kSlack <= kChunk);
    if (room.next + count + kSlack > room.end) room = new_chunk();
    room.next += count;
    return room.next - count;
  }
  static constexpr NodeIndex kSlack = 4;

  /// Where the number cursor + 1 + `offset` becomes a gap of a subset of `node`'s position, the node of the
  /// position that the two generate: the child if that number is a generator, and otherwise the same.
  Node step(Node node, int offset) const {
    assert((node.children() & ~node.removable()) == 0 && "a child in the trie is a child in the tree");
    const Node same = node.advanced(offset + 1);
    const NodeIndex child = node.first_child() + std::popcount(same.children());
    return same.blended((*this)[child & -static_cast<NodeIndex>(node.children() >> offset & 1)],
                        -(node.removable() >> offset & 1));
  }

 private:
  static constexpr NodeIndex kChunk = 1 << 12;

  [[gnu::noinline]] Room new_chunk() {
    reservation_.add(kChunk * sizeof(Node));
    const NodeIndex chunk = used_chunks_++;
    if (chunk >= most_nodes_ / kChunk) throw LimitReached(Limit::size);
    chunks_[chunk] = static_cast<Node*>(pages_.allocate(kChunk * sizeof(Node)));
    return {chunk * kChunk, (chunk + 1) * kChunk};
  }

  NodeIndex most_nodes_;
  Reservation reservation_;
  PageArena pages_;
  std::unique_ptr<Node*[]> chunks_;
  std::atomic<NodeIndex> used_chunks_ = 0;
};

}  // namespace sylver
