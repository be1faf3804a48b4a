// Facts about even positions, from a sieve.
//
// 2E is N if an odd move wins or an even move reaches a P-position. It is P if every even move reaches an
// N-position and no odd move ever wins, which takes a period or the theorem on short positions. Anything
// else is unknown: no winner so far is not a result.
//
// A question has a horizon: the rows below it may be used, which are the odd moves below twice the horizon.
#pragma once

#include <unordered_map>
#include <unordered_set>

#include "engine/sieve/sieve.hpp"
#include "facts/fact.hpp"

namespace sylver {

struct EvenQuestion {
  /// With gcd 2.
  Position position;
  Row horizon;
  /// All, the least winning one, or else only the outcome.
  Moves wanted;
  /// The even moves that are decided already, ascending. Their positions are sieved only as others need.
  std::vector<Number> decided_moves{};
};

class EvenOutcomes {
 public:
  using Report = std::function<void(const Position& position, const Fact& fact)>;

  EvenOutcomes(const SearchContext& context, SieveOptions options, bool theorems)
      : sieve_(context, options), theorems_(theorems) {}

  Sieve& sieve() { return sieve_; }
  const Sieve& sieve() const { return sieve_; }

  /// Reports what is found of each question's position, and of every even position that is decided on the
  /// way, even if it then throws LimitReached or Stopped. If a question is still open at its horizon, it also
  /// reports how far the positions that its open moves reach have been searched.
  void answer(std::span<const EvenQuestion> questions, const Budget& budget, const Report& report);

 private:
  struct Decision {
    Outcome outcome;
    /// It is decided at this horizon, and so at all later ones.
    Row horizon;
  };
  /// One look at the parts for one horizon.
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
  /// Returns whether the question is answered.
  bool demand_answer(const EvenQuestion& question, EvenPart& part, Pass& pass, std::vector<Demand>& demands);
  Fact fact_about(const EvenPart& part, Pass& pass);

  Sieve sieve_;
  bool theorems_;
  std::unordered_map<const EvenPart*, Decision> decisions_;
  /// The decided parts that are yet to be reported.
  std::vector<const EvenPart*> unreported_;
};

}  // namespace sylver
