#pragma once

#include <stdexcept>

#include "budget/budget.hpp"
#include "facts/fact_base.hpp"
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

/// What is to be shown of an infinite position beyond its outcome.
struct MoveStatement {
  /// These are all the winning moves, up to `last_move` if there is one.
  std::optional<std::vector<Number>> winning_moves{};
  std::optional<Number> last_move{};
  /// As in a Verdict.
  std::optional<Number> period{};
  std::optional<Number> period_start{};
};

/// A proof of the outcome of `position`, with what the checker needs for `moves`, whose winning moves must be
/// right. Each of its searches has the whole time limit. Throws NoProof, or LimitReached where the outcome is
/// known but its proof is too large.
Proof prove(const Position& position, FactBase& facts, SearchOptions options, const SearchContext& context,
            const MoveStatement& moves = {});

/// The moves that the premises of a claim under Rule::short_position or Rule::period refute, ascending.
std::vector<Number> moves_to_refute(const Position& position, Rule rule);

}  // namespace sylver
