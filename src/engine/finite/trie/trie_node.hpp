// A node of the trie: the part of the tree of semigroups that is P or has a P-position below it.
//
// Its masks count from a cursor, at first its Frobenius number: bit i stands for the number cursor + 1 + i.
// A generator is at most a multiplicity beyond the cursor, which bounds the multiplicity by the width.
//
//   narrow    | children 16 | removable 16 | first child 31 | P 1 |
//   wide      | children 48 | upper link 16 |   | removable 48 | lower link 16 |     link = first child, P
//
// `removable` has the generators whose removal gives a child in the tree, and `children` those of them that
// give one in the trie. Children are stored consecutively, from the largest generator down.
#pragma once

#include "semigroup/bits.hpp"

namespace sylver {

using NodeIndex = std::uint32_t;
inline constexpr NodeIndex kMostTrieNodes = NodeIndex{1} << 31;

class NarrowNode {
 public:
  static constexpr int kWidth = 16;

  NarrowNode() = default;
  NarrowNode(bool is_p, Word removable, Word children, NodeIndex first_child)
      : word_(children << 48 | removable << 32 | first_child << 1 | Word{is_p}) {}

  bool is_p() const { return (word_ & 1) != 0; }
  Word removable() const { return word_ >> 32 & 0xffff; }
  Word children() const { return word_ >> 48; }
  NodeIndex first_child() const { return static_cast<NodeIndex>(word_) >> 1; }
  /// Whether it is P, or has a child beyond the cursor.
  bool is_live() const { return (word_ & 0xffff000000000001) != 0; }
  bool operator==(const NarrowNode&) const = default;

  /// With the cursor `distance` further on.
  NarrowNode advanced(int distance) const {
    const Word masks = (Word{0xffff} >> distance) * 0x0001000100000000;
    return NarrowNode((word_ >> distance & masks) | (word_ & 0xffffffff));
  }
  /// `other` where `mask` is all ones, and this where it is 0.
  NarrowNode blended(NarrowNode other, Word mask) const {
    return NarrowNode(word_ ^ ((word_ ^ other.word_) & mask));
  }

 private:
  explicit NarrowNode(Word word) : word_(word) {}
  Word word_;
};

class WideNode {
 public:
  static constexpr int kWidth = 48;

  WideNode() = default;
  WideNode(bool is_p, Word removable, Word children, NodeIndex first_child)
      : upper_(children << 16 | first_child >> 15),
        lower_(removable << 16 | (first_child << 1 & kLink) | Word{is_p}) {}

  bool is_p() const { return (lower_ & 1) != 0; }
  Word removable() const { return lower_ >> 16; }
  Word children() const { return upper_ >> 16; }
  NodeIndex first_child() const {
    return static_cast<NodeIndex>((upper_ & kLink) << 15 | (lower_ & kLink) >> 1);
  }
  bool is_live() const { return (children() | (lower_ & 1)) != 0; }
  bool operator==(const WideNode&) const = default;

  WideNode advanced(int distance) const {
    return {(upper_ >> distance & ~kLink) | (upper_ & kLink),
            (lower_ >> distance & ~kLink) | (lower_ & kLink)};
  }
  WideNode blended(WideNode other, Word mask) const {
    return {upper_ ^ ((upper_ ^ other.upper_) & mask), lower_ ^ ((lower_ ^ other.lower_) & mask)};
  }

 private:
  static constexpr Word kLink = 0xffff;
  WideNode(Word upper, Word lower) : upper_(upper), lower_(lower) {}
  Word upper_;
  Word lower_;
};

}  // namespace sylver
