// One question put to a sieve of its own.
#pragma once

#include "base/machine/parallel.hpp"
#include "engine/sieve/even_outcomes.hpp"
#include "semigroup/enumeration.hpp"
#include "support/support.hpp"

namespace sylver {

struct Sieving {
  Row horizon = 256;
  SieveMethod method = SieveMethod::cheaper;
  Moves wanted = Moves::all;
  Numbers decided_moves{};
  std::uint64_t bytes = UINT64_MAX;
  Shelf* shelf = nullptr;
  int threads = 1;
  std::stop_token stop{};
  ProgressCallback progress{};
};

struct Sieved {
  std::map<Position, Fact> facts;
  SieveCounts counts;
};

/// If it is stopped, it saves first.
inline Sieved sieved(const std::string& position, const Sieving& how) {
  MemoryAccount memory(how.bytes, how.shelf);
  const SearchContext context{memory, how.stop, how.progress};
  Sieved result;
  {
    EvenOutcomes outcomes(context, {.method = how.method}, true);
    const EvenQuestion question{at(position), how.horizon, how.wanted, how.decided_moves};
    try {
      with_threads(how.threads, [&] {
        outcomes.answer({&question, 1}, Budget(context, std::nullopt),
                        [&](const Position& even, const Fact& fact) { result.facts[even] = fact; });
      });
    } catch (const Stopped&) {
      outcomes.sieve().save();
      throw;
    }
    result.counts = outcomes.sieve().counts();
  }
  EXPECT_EQ(memory.used(), 0U);
  return result;
}

inline void expect_no_contradiction(const Sieved& some, const Sieved& plain) {
  for (const auto& [even, fact] : some.facts)
    EXPECT_TRUE(!plain.facts.contains(even) || !fact.contradiction_with(plain.facts.at(even))) << even;
}

/// But for the start of a period, which need not be the first.
inline void expect_same_facts(const Sieved& some, const Sieved& plain, const std::string& position) {
  Fact fact = some.facts.at(at(position));
  fact.period_start = plain.facts.at(at(position)).period_start;
  EXPECT_TRUE(fact == plain.facts.at(at(position))) << position;
  expect_no_contradiction(some, plain);
}

inline Position random_half(Number most_multiplicity, Number most_genus) {
  Position half({draw(2, most_multiplicity)});
  while (half.genus().value_or(kLargestNumber) > most_genus)
    half = half.play(draw(half.multiplicity(), 3 * most_genus));
  return half;
}

}  // namespace sylver
