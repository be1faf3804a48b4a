// The top of a proof, as a paper would show it.
#pragma once

#include "proof/proof.hpp"

namespace sylver {

struct Reply {
  Number move;
  /// Both are absent where Hutchings' theorem refutes the move, and names no answer.
  std::optional<Number> answer{};
  std::optional<Position> reached{};
  /// Why `reached` is P, or else the move loses.
  Rule rule = Rule::hutchings;
};

/// The claim of the P-position that the proof turns on: the last, or the one that its winning move reaches.
/// Null where there is none.
const ProofClaim* main_p_claim(const Proof& proof);

/// The moves that the proof of a P-position answers one by one. Some rules answer none.
std::vector<Reply> replies_in(const Proof& proof, const ProofClaim& claim);

}  // namespace sylver
