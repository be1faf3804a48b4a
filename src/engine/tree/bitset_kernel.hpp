// Positions as gap bitsets. Fixed widths suit a census, whose multiplicities are large and whose
// Frobenius numbers are small; kAnyWidth takes everything else.
#pragma once

#include "base/machine/hash.hpp"
#include "semigroup/gaps.hpp"

namespace sylver {

template <class Set, std::size_t Words>
class BitsetKernel {
 public:
  using InstructionSet = Set;
  /// A position. It is also the MoveSet of all its moves.
  using Key = Bits<Words>;
  using MoveSet = Bits<Words>;
  /// Some minimal generators of a position, all above its Frobenius number.
  using Generators = Bits<Words>;

  BitsetKernel(int /*modulus*/, int largest_frobenius) : width_(largest_frobenius + 1) {}

  /// With the allocator's share, where the words are on the heap.
  std::size_t key_bytes() const { return sizeof(Key) + (Words == kAnyWidth ? width_ / 8 + 24 : 0); }
  Key key_of(const Gaps& gaps) const { return Key::copy_of(gaps, width_); }
  Gaps gaps_of(const Key& position) const { return Gaps::copy_of(position, width_); }

  static Word hash(const Key& position) { return hash_words(position.words()); }
  static int genus(const Key& position) { return position.count(); }
  static int frobenius(const Key& position) { return position.highest(); }
  static bool contains(const Key& position, const Key& root) { return position.is_subset_of(root); }
  static Key intersection(const Key& a, const Key& b) { return a | b; }
  static Key play(const Key& position, int move, int frobenius) {
    return sylver::play(position, move, frobenius);
  }

  /// The child in the tree of semigroups: `generator` becomes its Frobenius number.
  static Key remove(Key position, int generator) {
    position.set(generator);
    return position;
  }

  MoveSet no_moves() const { return MoveSet::with_width(width_); }

  /// Visits the moves that are not in `known`, ascending. 1 is no move.
  template <class Visit>
  static void for_each_move_outside(const Key& position, const MoveSet& known, int /*frobenius*/,
                                    Visit&& visit) {
    MoveSet moves = position & ~known;
    moves.reset(1);
    moves.for_each(visit);
  }

  /// Moves of `child` whose value is known, given those of `parent`: the Frobenius number and the known
  /// moves that eliminate it. Leaving some out costs look-ups, and nothing else.
  static MoveSet inherit(MoveSet known, const Key& /*parent*/, const Key& child, int frobenius) {
    known.set(frobenius);
    return std::move(known) & (~child).reflected(frobenius);
  }

  /// The generators that can be removed with `root` still contained.
  static Generators removable(const Key& position, int frobenius, const Key& root) {
    return generators_among(position, root.above(frobenius));
  }

  template <class Visit>
  static void for_each(const Key& /*position*/, const Generators& generators, Visit&& visit) {
    generators.for_each(visit);
  }

  static void drop(Generators& generators, int number) { generators.reset(number); }

 private:
  int width_;
};

}  // namespace sylver
