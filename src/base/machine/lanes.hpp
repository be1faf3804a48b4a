#pragma once

#include <span>

#include "base/machine/instruction_set.hpp"

namespace sylver {

/// A vector of 16 or 32 unsigned bytes. Comparisons give a mask with bit i for lane i.
template <class InstructionSet, int Registers>
class Lanes {
 public:
  static constexpr int kCount = 16 * Registers;
  using Mask = std::uint32_t;

  static Lanes all(int value) {
    return make([&](int) { return Bytes16{} + static_cast<std::uint8_t>(value); });
  }

  /// Lane i is value(i), or 255 if that is less. For set-up, not for hot loops.
  template <class Value>
  static Lanes tabulate(Value&& value) {
    Lanes lanes;
    for (int i = 0; i < kCount; ++i) {
      lanes.parts_[i / 16][i % 16] = static_cast<std::uint8_t>(std::min<int>(value(i), 255));
    }
    return lanes;
  }

  int operator[](int lane) const { return reinterpret_cast<const std::uint8_t*>(parts_.data())[lane]; }
  std::uint64_t hash() const { return InstructionSet::hash(parts_); }

  /// Sums stop at 255, and differences at 0.
  friend Lanes operator+(const Lanes& a, const Lanes& b) {
    return make([&](int i) { return InstructionSet::add_saturated(a.parts_[i], b.parts_[i]); });
  }
  friend Lanes operator-(const Lanes& a, const Lanes& b) {
    return make([&](int i) { return InstructionSet::subtract_saturated(a.parts_[i], b.parts_[i]); });
  }
  friend Lanes operator&(const Lanes& a, const Lanes& b) {
    return make([&](int i) { return a.parts_[i] & b.parts_[i]; });
  }
  friend Lanes min(const Lanes& a, const Lanes& b) {
    return make([&](int i) { return lesser(a.parts_[i], b.parts_[i]); });
  }
  friend Lanes max(const Lanes& a, const Lanes& b) {
    return make([&](int i) { return larger(a.parts_[i], b.parts_[i]); });
  }
  Lanes halved() const {
    return make([&](int i) { return parts_[i] >> 1; });
  }

  /// 255 in the lanes that are equal, 0 elsewhere.
  friend Lanes flag_equal(const Lanes& a, const Lanes& b) {
    return make([&](int i) { return reinterpret_cast<Bytes16>(a.parts_[i] == b.parts_[i]); });
  }
  friend Mask where_equal(const Lanes& a, const Lanes& b) {
    const Lanes flags = flag_equal(a, b);
    Mask mask = 0;
    for (int i = 0; i < Registers; ++i) mask |= InstructionSet::mask(flags.parts_[i]) << 16 * i;
    return mask;
  }
  friend Mask where_greater(const Lanes& a, const Lanes& b) { return where_equal(min(a, b), a) ^ kAllLanes; }
  bool operator==(const Lanes& other) const { return where_equal(*this, other) == kAllLanes; }

  /// Lane i is this[from[i]].
  Lanes shuffled(const Lanes& from) const {
    return make([&](int i) {
      const Bytes16 low = InstructionSet::shuffle(parts_.front(), from.parts_[i]);
      if constexpr (Registers == 1) return low;
      return (from.parts_[i] & 16) == 0 ? low : InstructionSet::shuffle(parts_.back(), from.parts_[i]);
    });
  }

  int sum() const {
    int total = 0;
    for (const Bytes16 part : parts_) total += InstructionSet::sum(part);
    return total;
  }
  int least() const { return InstructionSet::least(lesser(parts_.front(), parts_.back())); }
  int greatest() const { return 255 - (all(255) - *this).least(); }

 private:
  static constexpr Mask kAllLanes = ~Mask{0} >> (32 - kCount);

  template <class Part>
  static Lanes make(Part&& part) {
    Lanes lanes;
    for (int i = 0; i < Registers; ++i) lanes.parts_[i] = part(i);
    return lanes;
  }

  std::array<Bytes16, Registers> parts_{};
};

}  // namespace sylver
