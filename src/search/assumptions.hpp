// What would follow if the claims in a store were true. None of it is ever a fact.
#pragma once

#include "facts/fact_base.hpp"

namespace sylver {

struct ConditionalOutcome {
  Outcome outcome = Outcome::unknown;
  /// The positions whose claimed outcomes it rests on.
  std::vector<Position> assumes{};
};

/// For a position of which `known` is proved, and the outcome is not. A claim that a fact refutes is not
/// assumed.
ConditionalOutcome assume_claims(const Position& position, const Fact& known, const FactBase& facts);

}  // namespace sylver
