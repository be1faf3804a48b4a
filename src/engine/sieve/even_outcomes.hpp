// Outcomes of even positions, from a sieve.
//
// 2E is N if an odd move wins or an even move reaches a P-position. It is P if every even move reaches an
// N-position and no odd move ever wins, which takes a period or the theorem on short positions. Anything
// else is unknown: no winner so far is not a result.
//
// Answers use only the rows below a horizon. So they do not depend on what else the sieve was asked.
#pragma once

#include <unordered_map>
#include <unordered_set>

#include "engine/sieve/sieve.hpp"

namespace sylver {

struct EvenQuestion {
  /// With gcd 2.
  Position position;
  Row horizon;
  /// Whether each move is to be decided, or only the outcome.
  bool wants_moves;
};

struct EvenAnswer {
  Outcome outcome = Outcome::unknown;
  Reason reason = Reason::none;
  /// The least of the winning moves that are known. It depends on what else the sieve was asked.
  std::optional<Number> known_winner{};
  // The rest is given where moves were asked for.
  std::vector<Number> winning_moves{};
  /// The even moves that are undecided.
  std::vector<Number> open_moves{};
  /// The odd moves up to this one are decided; absent if all are.
  std::optional<Number> odd_moves_to{};
  std::optional<Number> period{};
  std::optional<Number> period_start{};
};

class EvenOutcomes {
 public:
  EvenOutcomes(const Budget& budget, bool portable, bool theorems)
      : sieve_(budget, portable), theorems_(theorems) {}

  Sieve& sieve() { return sieve_; }

  /// Throws LimitReached.
  std::vector<EvenAnswer> answer(const std::vector<EvenQuestion>& questions, const Budget& budget);

 private:
  struct Decision {
    Outcome outcome;
    /// It is decided at this horizon, and so at all later ones.
    Row horizon;
  };
  /// One look at the facts for one horizon.
  struct Pass {
    Row horizon;
    std::unordered_set<const EvenPart*> undecided{};
    std::unordered_set<const EvenPart*> demanded{};
  };

  bool is_short(const EvenPart& part) const;
  Row odd_rows_needed(const EvenPart& part, Row horizon) const;
  bool knows_all_odd_moves(const EvenPart& part, Row horizon) const;
  Outcome outcome(const EvenPart& part, Pass& pass);
  void demand_outcome(EvenPart& part, Pass& pass, std::vector<Demand>& demands);
  void demand_moves(EvenPart& part, Pass& pass, std::vector<Demand>& demands);
  EvenAnswer read(const EvenPart& part, Pass& pass, bool wants_moves);

  Sieve sieve_;
  bool theorems_;
  std::unordered_map<const EvenPart*, Decision> decisions_;
};

}  // namespace sylver
