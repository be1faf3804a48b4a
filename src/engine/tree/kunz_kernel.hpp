// Positions as Kunz vectors, for a region whose roots share a small member m, the modulus.
//
//   {4,7,9}    lane   0   1   2   3        Lane i counts the gaps congruent to i. They are the first
//              gaps       1   2   3        few of their class, so its least member, the Apéry element,
//                         5   6            is i + m * lane[i], and the genus is the sum of the lanes.
//                            10
//              value  0   2   3   1
//
// bitset_kernel.hpp has the same interface, and documents it.
#pragma once

#include <vector>

#include "base/machine/lanes.hpp"
#include "semigroup/gaps.hpp"

namespace sylver {

template <class Set, int Registers>
class KunzKernel {
 public:
  using InstructionSet = Set;
  using Key = Lanes<Set, Registers>;
  /// Lane i says how many of the first gaps of class i belong.
  using MoveSet = Key;
  /// Bit i stands for the Apéry element of class i.
  using Generators = typename Key::Mask;

  KunzKernel(int modulus, int largest_frobenius) : modulus_(modulus) {
    for (int number = 0; number <= largest_frobenius + modulus; ++number) {
      places_.push_back(
          {static_cast<std::uint8_t>(number % modulus), static_cast<std::uint8_t>(number / modulus)});
    }
    for (int distance = 0; distance <= 2 * largest_frobenius; ++distance) {
      shifts_.push_back(lane_map([&](int lane) { return lane - distance; }));
    }
    for (int residue = 0; residue < modulus; ++residue) {
      classes_[residue] = {Key::tabulate([&](int lane) { return lane == residue; }),
                           lane_map([&](int lane) { return residue - lane; }),
                           lane_map([&](int lane) { return residue - 2 * lane; })};
    }
  }

  static std::size_t key_bytes() { return sizeof(Key); }

  Key key_of(const Gaps& gaps) const {
    std::array<int, Key::kCount> counts{};
    gaps.for_each([&](int gap) { ++counts[places_[gap].lane]; });
    return Key::tabulate([&](int lane) { return counts[lane]; });
  }

  Gaps gaps_of(const Key& position) const {
    Gaps gaps = Gaps::with_width(static_cast<int>(places_.size()));
    for (int lane = 1; lane < modulus_; ++lane) {
      for (int level = 0; level < position[lane]; ++level) gaps.set(lane + modulus_ * level);
    }
    return gaps;
  }

  static Word hash(const Key& position) { return position.hash(); }
  static int genus(const Key& position) { return position.sum(); }
  static bool contains(const Key& position, const Key& root) { return where_greater(position, root) == 0; }
  static Key intersection(const Key& a, const Key& b) { return max(a, b); }

  int frobenius(const Key& position) const {
    const int height = position.greatest();
    return static_cast<int>(std::bit_width(where_equal(position, Key::all(height)))) - 1 +
           modulus_ * (height - 1);
  }

  Key play(const Key& position, int move, int frobenius) const {
    Key result = min(position, shifted(position, move));
    result = min(result, shifted(result, 2 * move));
    for (int step = 4 * move; step <= frobenius; step *= 2) result = min(result, shifted(result, step));
    return result;
  }

  Key remove(const Key& position, int generator) const { return position + class_of(generator).unit; }

  static MoveSet no_moves() { return {}; }

  template <class Visit>
  void for_each_move_outside(const Key& position, const MoveSet& known, int frobenius, Visit&& visit) const {
    constexpr int kLevelsPerWord = kWordBits / Key::kCount;
    const MoveSet skipped = max(known, classes_[1].unit);
    const int first = max(skipped, flag_equal(min(skipped, position), position)).least();
    Key level = Key::all(first);
    for (int base = first * modulus_; base <= frobenius; base += kLevelsPerWord * modulus_) {
      Word moves = 0;
      for (int i = 0; i < kLevelsPerWord; ++i, level = level + Key::all(1)) {
        moves |= Word{where_greater(position, level) & ~where_greater(skipped, level)} << i * modulus_;
      }
      for (; moves != 0; moves &= moves - 1) visit(base + std::countr_zero(moves));
    }
  }

  // A move x eliminates F if F - x or F - 2x is a member; in each lane, such moves come first.
  MoveSet inherit(const MoveSet& known, const Key& parent, const Key& child, int frobenius) const {
    const ResidueClass& residue = class_of(frobenius);
    const Key height = Key::all(places_[frobenius].level + 1);
    const Key by_one_copy = height - apply(residue.less_one_copy, child);
    const Key by_two_copies = (height + Key::all(1) - apply(residue.less_two_copies, child)).halved();
    return min(known + (residue.unit & flag_equal(known, parent)), max(by_one_copy, by_two_copies));
  }

  Generators removable(const Key& position, int frobenius, const Key& root) const {
    Generators result = above(position, where_greater(root, position), frobenius);
    for (Generators rest = result; rest != 0; rest &= rest - 1) {
      // An Apéry element that is no generator is the sum of two others; w = w + 0 does not count.
      const int lane = std::countr_zero(rest);
      const Key sums = position + apply(classes_[lane].less_one_copy, position);
      const bool is_sum = where_equal(sums, Key::all(position[lane])) != (Generators{1} << lane | 1);
      result ^= Generators{is_sum} << lane;
    }
    return result;
  }

  Generators above(const Key& position, Generators generators, int bound) const {
    return generators &
           where_greater(position + class_of(bound).less_one_copy.carry, Key::all(places_[bound].level));
  }

  template <class Visit>
  void for_each(const Key& position, Generators generators, Visit&& visit) const {
    for (; generators != 0; generators &= generators - 1) {
      const int lane = std::countr_zero(generators);
      visit(lane + modulus_ * position[lane]);
    }
  }

  void drop(Generators& generators, int number) const {
    generators &= ~(Generators{1} << places_[number].lane);
  }

 private:
  struct Place {
    std::uint8_t lane, level;
  };
  /// For a function f of the lane: f(i) = from[i] - modulus * carry[i].
  struct LaneMap {
    Key from, carry;
  };
  struct ResidueClass {
    Key unit;
    LaneMap less_one_copy, less_two_copies;
  };

  template <class Function>
  LaneMap lane_map(Function&& function) const {
    const auto from = [&](int lane) { return (function(lane) % modulus_ + modulus_) % modulus_; };
    const auto carry = [&](int lane) {
      return lane < modulus_ ? (from(lane) - function(lane)) / modulus_ : 255;
    };
    return {Key::tabulate(from), Key::tabulate(carry)};
  }

  /// Lane i is the least q for which f(i) + modulus * q is a member.
  static Key apply(const LaneMap& map, const Key& position) {
    return position.shuffled(map.from) + map.carry;
  }

  Key shifted(const Key& position, int distance) const { return apply(shifts_[distance], position); }
  const ResidueClass& class_of(int number) const { return classes_[places_[number].lane]; }

  int modulus_;
  std::vector<Place> places_;
  std::vector<LaneMap> shifts_;
  std::array<ResidueClass, Key::kCount> classes_{};
};

}  // namespace sylver
