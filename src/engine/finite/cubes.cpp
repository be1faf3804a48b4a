#include "engine/finite/cubes.hpp"

namespace sylver::finite {

const TruthTables& TruthTables::get() {
  static const TruthTables kTables;
  return kTables;
}

TruthTables::TruthTables() {
  using Plain = WithShifts<Portable>;
  constexpr Key kGroup = (1 << kGroupBits) - 1;
  for (Key key = 0; key < TruthTable::kKeys; ++key) {
    const auto add_to = [&](TruthTable& table) {
      table.parts[key / kWordBits / 4][key / kWordBits % 4] |= Word{1} << key % kWordBits;
    };
    for (std::size_t group = 0; group < of_group_.size(); ++group) {
      // A cube holds the key if it asks for a part of what the key is.
      const Cube exact = cube_of(Plain::spread(key >> kGroupBits * group & kGroup), Plain::spread(kGroup));
      for (Cube part = exact; part != 0; part = (part - 1) & exact) add_to(of_group_[group][part]);
      add_to(of_group_[group][0]);
    }
    for (int bits = 0; key >> bits != 0; ++bits) add_to(longer_[bits]);
    for (int gaps = 0; gaps < std::popcount(key); ++gaps) add_to(more_gaps_[gaps]);
  }
}

}  // namespace sylver::finite
