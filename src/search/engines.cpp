#include "search/engines.hpp"

#include "base/machine/heap.hpp"
#include "engine/cost/sieve_cost.hpp"
#include "engine/reference/reference_solver.hpp"
#include "search/coprime_moves.hpp"
#include "search/effort.hpp"
#include "search/sweeps.hpp"
#include "semigroup/enumeration.hpp"

namespace sylver {

Cost Engines::cost_of(const Position& position) {
  if (!position.is_finite())
    return estimate_sieve(position.reduced(), [&](const Gaps& gaps) { return even().sieve().holds(gaps); });
  return options_.engine == Engine::sieve ? estimate_cells({&position, 1})
                                          : estimate_size({{position}}).sweep;
}

std::vector<Outcome> Engines::decide_finite(const std::vector<Position>& positions, const RegionSize& size,
                                            const Budget& budget) {
  std::vector<Outcome> outcomes;
  const bool is_worth_keeping =
      size.sweep.core_seconds > effort::kSmallSeconds * static_cast<double>(positions.size());
  const auto decide_by = [&](const std::function<Fact(const Position&)>& fact_about) {
    outcomes.clear();
    for (const Position& position : positions) {
      Fact fact = fact_about(position);
      outcomes.push_back(fact.outcome);
      if (fact.outcome == Outcome::P || is_worth_keeping || facts_.claim_on(position) != nullptr)
        facts_.add_own(position, std::move(fact));
    }
  };
  const auto outcome_alone = [](bool is_p, Reason reason) {
    return is_p ? Fact::with_all_moves({}, reason) : Fact{Outcome::N, reason};
  };
  if (options_.engine == Engine::reference) {
    decide_by([&](const Position& position) {
      return Fact::with_all_moves(ReferenceSolver(budget).winning_moves(position), Reason::reference);
    });
  } else if (options_.engine == Engine::sieve) {
    with_sieve([&](Sieve& sieve) {
      sieve.expect(positions, false, budget);
      decide_by([&](const Position& position) {
        return outcome_alone(sieve.is_p(position, budget), Reason::sieve);
      });
    });
  } else {
    with_room([&] {
      const std::unique_ptr<Sweep> sweep =
          make_sweep({positions}, size.sweep.core_seconds, budget.memory(), options_.portable);
      sweep->run(budget);
      const Budget untimed(budget.context(), std::nullopt);
      decide_by([&](const Position& position) {
        return is_worth_keeping ? fact_from(*sweep, gaps_of(position), untimed)
                                : outcome_alone(sweep->is_p(gaps_of(position)), Reason::sweep);
      });
      sweep->discard_saved_state();
    });
  }
  return outcomes;
}

double Engines::sweep_coprime_moves(const Position& position, Number bound, const Budget& budget) {
  double seconds = 0;
  with_room([&] {
    const std::unique_ptr<Sweep> sweep =
        make_sweep(coprime_region(position, bound), std::nullopt, budget.memory(), options_.portable);
    sweep->run(budget);
    seconds = seconds_of(sweep->counts());
    const auto learn = [&](const Position& containing) {
      facts_.add_own(containing, coprime_moves_of(containing, position, bound, *sweep, budget));
    };
    learn(position);
    // Reading a position off costs about as much as a node for each number up to the bound, for each root.
    auto nodes_left = static_cast<Number>(sweep->counts().nodes);
    if (estimate_size({{position.reduced()}}).positions <= static_cast<double>(nodes_left)) {
      for_each_oversemigroup(position.reduced(), [&](const Gaps& gaps) {
        nodes_left -= bound * position.multiplicity();
        if (nodes_left > 0 && !budget.is_over()) learn(position_of(gaps).scaled(position.gcd()));
      });
    }
    sweep->discard_saved_state();
  });
  return seconds;
}

EvenOutcomes& Engines::even() {
  const SieveOptions options = options_.portable ? SieveOptions{VectorWidth::portable} : SieveOptions();
  return even_ ? *even_ : even_.emplace(context_, options, options_.theorems);
}

void Engines::sieve(std::span<const EvenQuestion> questions, const Budget& budget) {
  with_room([&] {
    even().answer(questions, budget,
                  [&](const Position& position, const Fact& fact) { facts_.add_own(position, fact); });
  });
}

void Engines::with_sieve(const std::function<void(Sieve&)>& work) {
  with_room([&] { work(even().sieve()); });
}

void Engines::with_room(const std::function<void()>& work) {
  const auto is_crowded = [&] { return even_ && even_->sieve().graph_bytes() > context_.memory.limit() / 8; };
  const bool was_crowded = is_crowded();
  const Limit limit = limit_of(work);
  if (limit == Limit::memory && is_crowded()) {
    save_sieve();
    even_.reset();
    return_free_pages();
    if (was_crowded) return with_room(work);
  }
  if (limit != Limit::none) throw LimitReached(limit);
}

void Engines::save_sieve() {
  if (even_) even_->sieve().save();
}

}  // namespace sylver
