#include "search/engines.hpp"

#include "cost/sieve_cost.hpp"
#include "engine/reference/reference_solver.hpp"
#include "machine/heap.hpp"
#include "search/effort.hpp"
#include "search/sweeps.hpp"

namespace sylver {

Cost Engines::cost_of(const Position& position) const {
  if (!position.is_finite()) return estimate_sieve(position.reduced(), even_ ? &even_->sieve() : nullptr);
  return options_.engine == Engine::sieve ? estimate_cells({&position, 1})
                                          : estimate_size({{position}}).sweep;
}

std::vector<Outcome> Engines::decide_finite(const std::vector<Position>& positions, const RegionSize& size,
                                            const Budget& budget) {
  std::vector<Outcome> outcomes;
  const auto decide_by = [&](Reason reason, const std::function<bool(const Position&)>& is_p) {
    outcomes.clear();
    for (const Position& position : positions) {
      outcomes.push_back(is_p(position) ? Outcome::P : Outcome::N);
      if (outcomes.back() == Outcome::P) {
        facts_.add_own(position, Fact::with_all_moves({}, reason));
      } else if (size.sweep.core_seconds > effort::kSmallSeconds * static_cast<double>(positions.size())) {
        facts_.add_own(position, {Outcome::N, reason});
      }
    }
  };
  if (options_.engine == Engine::reference) {
    decide_by(Reason::reference, [&](const Position& position) {
      return ReferenceSolver(budget).winning_moves(position).empty();
    });
  } else if (options_.engine == Engine::sieve) {
    with_sieve(positions, budget, [&](Sieve& sieve) {
      decide_by(Reason::sieve, [&](const Position& position) { return sieve.is_p(position, budget); });
    });
  } else {
    with_room([&] {
      std::unique_ptr<Sweep> sweep;
      sweep_region({positions}, size, budget, {.portable = options_.portable}, sweep);
      decide_by(Reason::sweep, [&](const Position& position) { return sweep->is_p(gaps_of(position)); });
      sweep->discard_saved_state();
    });
  }
  return outcomes;
}

void Engines::sieve(std::span<const EvenQuestion> questions, const Budget& budget) {
  std::vector<Position> positions;
  for (const EvenQuestion& question : questions) positions.push_back(question.position);
  with_sieve(positions, budget, [&](Sieve&) {
    even_.value().answer(questions, budget,
                         [&](const Position& position, const Fact& fact) { facts_.add_own(position, fact); });
  });
}

void Engines::with_sieve(std::span<const Position> positions, const Budget& budget,
                         const std::function<void(Sieve&)>& work) {
  with_room([&] {
    if (!even_) {
      Sieve& sieve = even_.emplace(context_, options_.portable, options_.theorems).sieve();
      if (limit_of([&] {
            sieve.load_parts_above(is_cramped_ || roots_.empty() ? positions : roots_, budget);
          }) != Limit::none) {
        // What fitted then does not fit now. It stays on the disk.
        is_cramped_ = true;
        even_.emplace(context_, options_.portable, options_.theorems);
      }
    }
    work(even_->sieve());
  });
}

void Engines::with_room(const std::function<void()>& work) {
  const bool is_crowded = even_ && even_->sieve().bytes() > context_.memory.limit() / 8;
  const Limit limit = limit_of(work);
  if (limit == Limit::memory) {
    is_cramped_ = true;
    drop_sieve();
    if (is_crowded) return with_room(work);
  }
  if (limit != Limit::none) throw LimitReached(limit);
}

void Engines::save_sieve() {
  if (even_) even_->sieve().save();
}

void Engines::drop_sieve() {
  if (!even_) return;
  if (is_cramped_) save_sieve();
  even_.reset();
  return_free_pages();
}

}  // namespace sylver
