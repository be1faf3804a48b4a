// A finite position as the set of its gaps:
//
//   {4,5}    number  0 1 2 3 4 5 6 7 8 9 10 11 12 ...
//            bit     0 1 1 1 0 0 1 1 0 0  0  1  0 ...     genus = count(), Frobenius number = highest()
#pragma once

#include "semigroup/bits.hpp"
#include "sylver/position.hpp"

namespace sylver {

using Gaps = Bits<kAnyWidth>;

/// No bitset is made for a position with a larger Frobenius number.
inline constexpr Number kLargestBitsetFrobenius = Number{1} << 24;

inline bool fits_bitset(const Position& position) {
  return position.frobenius().value_or(kLargestNumber) <= kLargestBitsetFrobenius;
}

/// The gaps up to `largest` of any position.
Gaps gaps_up_to(const Position& position, int largest);

/// Needs fits_bitset(position).
inline Gaps gaps_of(const Position& position) {
  return gaps_up_to(position, static_cast<int>(position.frobenius().value()));
}

/// The same set in as few words as hold it, so that equal sets have equal words.
inline Gaps narrowest(const Gaps& gaps) { return Gaps::copy_of(gaps, std::max(gaps.highest(), 0) + 1); }

/// The position whose members are the numbers not in `gaps`, or that they generate.
Position position_of(const Gaps& gaps);

/// The gaps after `move`. Doubling the step adds all its multiples in a few shifts. `frobenius` may be too
/// large.
template <std::size_t Words>
Bits<Words> play(const Bits<Words>& gaps, int move, int frobenius) {
  Bits<Words> members = ~gaps;
  for (int step = move; step <= frobenius; step *= 2) members |= members << step;
  return ~std::move(members);
}

/// The minimal generators among `candidates`.
template <std::size_t Words>
Bits<Words> generators_among(const Bits<Words>& gaps, Bits<Words> candidates) {
  Bits<Words> members = ~gaps;
  members.reset(0);
  candidates &= members;
  // Every sum has a minimal generator as its smaller part, so members that are sums need no turn.
  Bits<Words> parts = members;
  for (int part = parts.lowest(); 2 * part <= candidates.highest(); part = parts.lowest()) {
    const Bits<Words> no_sum = ~(members << part);
    candidates &= no_sum;
    parts &= no_sum;
    parts.reset(part);
  }
  return candidates;
}

}  // namespace sylver
