#pragma once

#include <ostream>

#include "base/machine/hash.hpp"
#include "engine/finite/sweep.hpp"

namespace sylver {

/// All that a finished sweep has found, in a few words.
struct SweepSignature {
  SweepCounts counts;
  /// Of the set of P-positions, as it is read back from the stream.
  std::uint64_t checksum = 0;

  bool operator==(const SweepSignature&) const = default;
  friend std::ostream& operator<<(std::ostream& out, const SweepSignature& some) {
    return out << some.counts.nodes << " nodes, " << some.counts.cubes << " cubes, "
               << some.counts.p_positions << " P-positions, checksum " << some.checksum;
  }
};

inline std::uint64_t checksum_term(const Gaps& position) { return hash_words(narrowest(position).words()); }

inline SweepSignature signature_of(const Sweep& sweep) {
  SweepSignature signature{sweep.counts()};
  MemoryAccount memory;
  const SearchContext context{memory};
  sweep.for_each_p_position(Budget(context, std::nullopt),
                            [&](const Gaps& position) { signature.checksum += checksum_term(position); });
  return signature;
}

}  // namespace sylver
