#pragma once

#include "proof/assertion_graph.hpp"

namespace sylver {

/// For some even parts, the sieve rows that the checker has to replay although no assertion needs them.
/// kNoRow asks for the part to be settled.
using FurtherRows = std::map<Position, Row>;
using AssertionLister = std::function<FurtherRows(AssertionGraph&, Search&)>;

/// Fills a proof with the assertions that are listed, and with all that the checker needs for them.
void build_proof(Proof& proof, FactBase& facts, SearchOptions options, const SearchContext& context,
                 const AssertionLister& list_assertions);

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
Proof prove(const Position& position, FactBase& facts, const SearchOptions& options,
            const SearchContext& context, const MoveStatement& moves = {});

struct TableProof {
  /// A row, or one of its winning moves, that the proof does not show.
  struct Omission {
    Position position;
    std::optional<Number> move;
    Limit limit;
    /// The position that the search could not decide. Without one, it is the proof that met the limit.
    std::optional<Position> undecided;
  };

  Proof proof;
  std::vector<Omission> left_out;
};

/// One proof of as many of `rows` as the limits allow. Throws Contradiction if one is wrong, and LimitReached
/// if those that can be proved are too large together.
TableProof prove_rows(std::span<const Statement> rows, FactBase& facts, const SearchOptions& options,
                      const SearchContext& context);

}  // namespace sylver
