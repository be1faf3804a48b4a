#pragma once

#include <stdexcept>

#include "engine/budget.hpp"
#include "proof/proof.hpp"

namespace sylver {

/// The search of a position that the proof needs was cut short.
class NoProof : public std::runtime_error {
 public:
  NoProof(Position unsolved, Verdict found)
      : std::runtime_error("no proof"), position(std::move(unsolved)), verdict(std::move(found)) {}

  Position position;
  Verdict verdict;
};

/// A proof of the outcome of `position`. Each of its searches has the whole time limit. Throws NoProof, or
/// LimitReached where the outcome is known but its proof is too large.
Proof prove(const Position& position, SearchOptions options, const SearchContext& context);

/// The moves that the premises of a claim under Rule::short_position or Rule::period refute, ascending.
std::vector<Number> moves_to_refute(const Position& position, Rule rule);

}  // namespace sylver
