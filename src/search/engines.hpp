// The engines, as the search uses them. A step that meets a limit saves its work, so that a later search with
// more time or memory goes on from there.
#pragma once

#include "engine/cost/sieve_cost.hpp"
#include "engine/cost/sweep_cost.hpp"
#include "engine/finite/sweep.hpp"
#include "engine/sieve/even_outcomes.hpp"
#include "facts/fact_base.hpp"

namespace sylver {

class Engines {
 public:
  Engines(FactBase& facts, const SearchOptions& options, const SearchContext& context)
      : facts_(facts), options_(options), context_(context) {}

  /// Of finding the outcome of a finite position, or of sieving what is left to sieve of an even one.
  Cost cost_of(const Position& position);

  /// The outcomes of finite positions, by one sweep unless the options name another engine. Those that are P,
  /// or took a while, become facts, with the winning moves that the sweep gives. Throws LimitReached.
  std::vector<Outcome> decide_finite(const std::vector<Position>& positions, const RegionSize& size,
                                     const Budget& budget);

  /// Decides the moves up to `bound` that are coprime to the gcd, for the position and all that contain it,
  /// as facts. Returns its core-seconds, reckoned from the work done and not from the clock. Throws
  /// LimitReached.
  double sweep_coprime_moves(const Position& position, Number bound, const Budget& budget);

  /// All that the sieve finds becomes facts. Throws LimitReached.
  void sieve(std::span<const EvenQuestion> questions, const Budget& budget);

  /// Runs `work` on the sieve that all steps of this search share. Throws LimitReached.
  void with_sieve(const std::function<void(Sieve&)>& work);
  /// The core-seconds of all the sieving so far, reckoned from the work done.
  double sieved_seconds() const { return even_ ? even_->sieve().counts().core_seconds() : 0; }

  /// Runs `work`. If that runs out of memory while the sieve's even parts take much of it, the sieve is saved
  /// and dropped. If they took that much beforehand, `work` is then tried again. Throws LimitReached.
  void with_room(const std::function<void()>& work);
  void save_sieve();

 private:
  EvenOutcomes& even();

  FactBase& facts_;
  const SearchOptions& options_;
  const SearchContext& context_;
  std::optional<EvenOutcomes> even_;
};

}  // namespace sylver
