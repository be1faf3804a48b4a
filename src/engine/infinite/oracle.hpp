// The engines, as the search of infinite positions uses them. A question that outgrows memory fails alone;
// only the time limit ends the whole search.
#pragma once

#include <functional>

#include "engine/sieve/even_outcomes.hpp"

namespace sylver {

class Oracle {
 public:
  /// Where the budget has checkpoints, it resumes with the sieve and the finite outcomes that were saved. The
  /// search then repeats its stages at almost no cost.
  Oracle(const SearchOptions& options, const Budget& budget);

  void save();

  /// The estimated cost of a finite position, or of sieving one with gcd 2.
  double cost(const Position& position);

  // Each calls `tell` once for every question, with its index.
  using TellOutcome = std::function<void(std::size_t index, Outcome outcome, Limit limit)>;
  void ask_finite(const std::vector<Position>& positions, const TellOutcome& tell);
  using TellAnswer = std::function<void(std::size_t index, const EvenAnswer& answer, Limit limit)>;
  void ask_sieve(const std::vector<EvenQuestion>& questions, const TellAnswer& tell);

 private:
  EvenOutcomes& even_outcomes();
  void decide_finite(const std::vector<Position>& positions);
  /// Tries once more without the sieve's stored work, if that may be what is in the way.
  Limit attempt(const std::function<void()>& work);

  const SearchOptions& options_;
  const Budget& budget_;
  Reservation remembered_;
  std::map<Position, double> costs_;
  std::optional<EvenOutcomes> even_outcomes_;
  std::map<Position, Outcome> finite_outcomes_;
  std::unique_ptr<SavedState> state_;
};

}  // namespace sylver
