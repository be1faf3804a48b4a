// How to win: the winner's answer to every move.
//
// In a P-position, a move and its answer are always mates. Either may be played first, and the other answers
// it.
#pragma once

#include <map>

#include "sylver/family.hpp"

namespace sylver {

struct StrategyReply {
  Number move;
  /// Absent where a theorem refutes the move and names none, or a limit was met.
  std::optional<Number> answer{};
  /// Where it is absent: the theorem, if there is one, and the limit.
  Reason reason = Reason::none;
  Limit limit = Limit::none;
};

/// Each move n from `from` on that has this residue is answered by `answer`.
struct StrategyRule {
  Number residue;
  Number modulus;
  Number from;
  Linear answer;
};

/// The answers in one P-position. The move 1 loses at once, and is left out.
struct Answers {
  /// Ascending.
  std::vector<StrategyReply> replies{};
  std::vector<StrategyRule> rules{};
  /// Where those leave out infinitely many moves: Reason::hutchings if that theorem refutes them and names no
  /// answer, or else the limit that kept the rules from being found.
  Reason rest = Reason::none;
  Limit limit = Limit::none;
};

struct Strategy {
  static constexpr int kLargestDepth = 100;

  Position position;
  Outcome outcome = Outcome::unknown;
  /// In an N-position, the move with which the winner begins, if one is named.
  std::optional<Number> winning_move{};
  /// Where the outcome is unknown or no winning move is named: as in a Verdict.
  Reason reason = Reason::none;
  Limit limit = Limit::none;
  /// How many moves of the loser are answered in turn.
  int depth = 1;
  /// For start(), and for each position that fewer than `depth` of the listed replies lead to from there.
  std::map<Position, Answers> answers{};

  /// The P-position in which the loser first moves. Absent if none is known.
  std::optional<Position> start() const {
    if (outcome == Outcome::P) return position;
    return winning_move ? std::optional(position.play(*winning_move)) : std::nullopt;
  }
};

}  // namespace sylver
