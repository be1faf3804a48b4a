#include "engine/infinite/oracle.hpp"

#include "engine/reference/reference_solver.hpp"
#include "engine/sweep/region_size.hpp"
#include "engine/trie/trie_sweep.hpp"
#include "machine/heap.hpp"

namespace sylver {

Oracle::Oracle(const SearchOptions& options, const Budget& budget)
    : options_(options), budget_(budget), remembered_(budget.memory()) {
  if (budget.context().checkpoints == nullptr) return;
  state_ = budget.context().checkpoints->open("finite outcomes");
  const auto read = [&](StateInput& in) {
    while (!in.at_end()) {
      const std::vector<std::uint64_t> generators = in.get_counted();
      finite_outcomes_[Position({generators.begin(), generators.end()})] =
          static_cast<Outcome>(in.get_number());
    }
  };
  state_->load(read, read);
}

void Oracle::save() {
  if (!state_) return;
  if (even_outcomes_) even_outcomes_->sieve().save();
  state_->save([](StateOutput&) {},
               [&](StateOutput& out) {
                 for (const auto& [position, outcome] : finite_outcomes_) {
                   out.put_counted(std::vector<std::uint64_t>(position.generators().begin(),
                                                              position.generators().end()));
                   out.put_numbers({static_cast<int>(outcome)});
                 }
               });
}

double Oracle::cost(const Position& position) {
  if (const auto known = costs_.find(position); known != costs_.end()) return known->second;
  budget_.check();
  const bool is_sieved = !position.is_finite() || options_.engine == Engine::sieve;
  const RegionSize region = is_sieved ? RegionSize() : estimate_size({{position}});
  const double cost = is_sieved ? estimate_sieve(even_part_of(position)).cost : region.cost / region.speedup;
  // Its share of an inquiry is counted too.
  constexpr std::size_t kBytesPerPosition = 256;
  remembered_.add(kBytesPerPosition);
  return costs_[position] = cost;
}

EvenOutcomes& Oracle::even_outcomes() {
  if (!even_outcomes_) even_outcomes_.emplace(budget_, options_.portable, options_.theorems);
  return *even_outcomes_;
}

Limit Oracle::attempt(const std::function<void()>& work) {
  const bool was_crowded = even_outcomes_ && even_outcomes_->sieve().bytes() > budget_.memory().limit() / 8;
  const Limit limit = limit_of(work);
  if (limit == Limit::time) throw LimitReached(limit);
  if (state_ && state_->is_due()) save();
  if (limit != Limit::memory) return limit;
  if (even_outcomes_) even_outcomes_->sieve().discard_saved_state();
  even_outcomes_.reset();
  return_free_pages();
  return was_crowded ? attempt(work) : limit;
}

void Oracle::decide_finite(const std::vector<Position>& positions) {
  std::unique_ptr<Sweep> sweep;
  if (options_.engine == Engine::automatic || options_.engine == Engine::sweep)
    sweep_region({positions}, budget_, options_.portable, sweep);
  const auto is_p = [&](const Position& position) {
    if (sweep) return sweep->is_p(gaps_of(position));
    if (options_.engine == Engine::sieve) return even_outcomes().sieve().is_p(position, budget_);
    return ReferenceSolver(budget_).winning_moves(position).empty();
  };
  for (const Position& position : positions)
    finite_outcomes_.emplace(position, is_p(position) ? Outcome::P : Outcome::N);
}

void Oracle::ask_finite(const std::vector<Position>& positions, const TellOutcome& tell) {
  std::map<Number, std::vector<Position>> by_multiplicity;
  for (const Position& position : positions) {
    if (!finite_outcomes_.contains(position)) by_multiplicity[position.multiplicity()].push_back(position);
  }
  for (const auto& group : by_multiplicity) {
    if (group.second.size() > 1) attempt([&] { decide_finite(group.second); });
  }
  for (std::size_t index = 0; index < positions.size(); ++index) {
    const Position& position = positions[index];
    const Limit limit =
        finite_outcomes_.contains(position) ? Limit::none : attempt([&] { decide_finite({position}); });
    tell(index, limit == Limit::none ? finite_outcomes_.at(position) : Outcome::unknown, limit);
  }
}

void Oracle::ask_sieve(const std::vector<EvenQuestion>& questions, const TellAnswer& tell) {
  const std::function<void(std::size_t, std::size_t)> ask = [&](std::size_t begin, std::size_t end) {
    const std::span<const EvenQuestion> some = std::span(questions).subspan(begin, end - begin);
    std::vector<EvenAnswer> answers(some.size());
    const Limit limit = attempt([&] {
      answers = even_outcomes().answer({some.begin(), some.end()}, budget_);
    });
    if (limit != Limit::none && some.size() > 1) {
      ask(begin, (begin + end) / 2);
      return ask((begin + end) / 2, end);
    }
    for (std::size_t index = begin; index < end; ++index) tell(index, answers[index - begin], limit);
  };
  if (!questions.empty()) ask(0, questions.size());
}

}  // namespace sylver
