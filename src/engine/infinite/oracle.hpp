// The engines, as the search of infinite positions uses them. A question that outgrows memory fails alone;
// only the time limit ends the whole search.
#pragma once

#include <functional>

#include "engine/sieve/even_outcomes.hpp"

namespace sylver {

class Oracle {
 public:
  Oracle(const SearchOptions& options, const Budget& budget)
      : options_(options), budget_(budget), remembered_(budget.memory()) {}

  /// The estimated cost of a finite position, or of sieving one with gcd 2.
  double cost(const Position& position);

  // Each calls `tell` once for every question, with its index.
  using TellOutcome = std::function<void(std::size_t index, Outcome outcome, Limit limit)>;
  void ask_finite(const std::vector<Position>& positions, const TellOutcome& tell);
  using TellAnswer = std::function<void(std::size_t index, const EvenAnswer& answer, Limit limit)>;
  void ask_sieve(const std::vector<EvenQuestion>& questions, const TellAnswer& tell);

 private:
  struct Memo {
    double cost;
    Outcome outcome = Outcome::unknown;
  };

  Memo& memo(const Position& position);
  EvenOutcomes& even_outcomes();
  void decide_finite(const std::vector<Position>& positions);
  /// Tries once more without the sieve's stored work, if that may be what is in the way.
  Limit attempt(const std::function<void()>& work);

  const SearchOptions& options_;
  const Budget& budget_;
  Reservation remembered_;
  std::map<Position, Memo> memos_;
  std::optional<EvenOutcomes> even_outcomes_;
};

}  // namespace sylver
