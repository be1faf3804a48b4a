// The engines, as the search uses them. A step that meets a limit saves its work, so that a later search with
// more time or memory goes on from there.
#pragma once

#include "cost/sweep_cost.hpp"
#include "engine/finite/sweep.hpp"
#include "engine/sieve/even_outcomes.hpp"
#include "facts/fact_base.hpp"

namespace sylver {

class Engines {
 public:
  Engines(FactBase& facts, const SearchOptions& options, const SearchContext& context)
      : facts_(facts), options_(options), context_(context) {}

  /// Of finding the outcome of a finite position, or of sieving what is left to sieve of an even one.
  Cost cost_of(const Position& position) const;

  /// The outcomes of finite positions, by one sweep unless the options name another engine. Those that are P,
  /// or took a while, become facts. Throws LimitReached.
  std::vector<Outcome> decide_finite(const std::vector<Position>& positions, const RegionSize& size,
                                     const Budget& budget);

  /// All that the sieve finds becomes facts. Throws LimitReached.
  void sieve(std::span<const EvenQuestion> questions, const Budget& budget);

  /// Runs `work` on the one sieve, for the sake of `positions`. Throws LimitReached.
  void with_sieve(std::span<const Position> positions, const Budget& budget,
                  const std::function<void(Sieve&)>& work);

  /// Runs `work`, and once more with an empty sieve if a large one may have left it too little memory.
  void with_room(const std::function<void()>& work);

  /// A new sieve takes over the saved parts that can follow these.
  void set_roots(std::vector<Position> roots) { roots_ = std::move(roots); }
  void save_sieve();
  /// For when its memory is needed, or no question is left for it.
  void drop_sieve();

 private:
  FactBase& facts_;
  const SearchOptions& options_;
  const SearchContext& context_;
  std::vector<Position> roots_;
  std::optional<EvenOutcomes> even_;
  /// Once memory has been short, a new sieve takes over only what the step at hand needs.
  bool is_cramped_ = false;
};

}  // namespace sylver
