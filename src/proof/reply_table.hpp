// The top of a proof, as a paper would show it.
#pragma once

#include "proof/proof.hpp"

namespace sylver {

struct Reply {
  Number move;
  /// Both are absent where Hutchings' theorem or strategy stealing refutes the move, and names no answer.
  std::optional<Number> answer{};
  std::optional<Position> reached{};
  /// Why `reached` is P, or else the move loses.
  Rule rule = Rule::hutchings;
};

/// The assertion that the proof turns on: the last, or that of the P-position which its winning move reaches.
/// Null where the position is N by a theorem alone.
const Assertion* main_assertion(const Proof& proof);

/// The moves that such an assertion answers one by one. Some rules answer none.
std::vector<Reply> replies_in(const Proof& proof, const Assertion& assertion);

}  // namespace sylver
