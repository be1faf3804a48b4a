#include "engine/sieve/even_outcomes.hpp"

#include <algorithm>
#include <map>

#include "engine/theorems.hpp"

namespace sylver {

bool EvenOutcomes::is_short(const EvenPart& part) const {
  return theorems_ && makes_short_positions(part.frobenius, part.genus);
}

// In a short position only the odd gaps of E can win, and they are all tried.
Row EvenOutcomes::odd_rows_needed(const EvenPart& part, Row horizon) const {
  return is_short(part) ? part.frobenius / 2 + 1 : horizon;
}

bool EvenOutcomes::knows_all_odd_moves(const EvenPart& part, Row horizon) const {
  if (is_short(part)) return part.searched >= odd_rows_needed(part, horizon);
  if (part.period) return part.period->proved_at <= horizon;
  return part.end_of_life() <= std::min(horizon, part.searched);
}

Outcome EvenOutcomes::outcome(const EvenPart& part, Pass& pass) {
  const auto known = decisions_.find(&part);
  if (known != decisions_.end() && known->second.horizon <= pass.horizon) return known->second.outcome;
  if (pass.undecided.contains(&part)) return Outcome::unknown;

  Outcome result = knows_all_odd_moves(part, pass.horizon) ? Outcome::P : Outcome::unknown;
  if (!part.winners.empty() && part.winners.front() < odd_rows_needed(part, pass.horizon))
    result = Outcome::N;
  for (auto child = part.children.begin(); child != part.children.end() && result != Outcome::N; ++child) {
    const Outcome reached = outcome(*child->part, pass);
    if (reached != Outcome::N) result = reached == Outcome::P ? Outcome::N : Outcome::unknown;
  }
  if (result == Outcome::unknown) {
    pass.undecided.insert(&part);
  } else {
    if (decisions_.insert_or_assign(&part, Decision{result, pass.horizon}).second)
      unreported_.push_back(&part);
  }
  return result;
}

void EvenOutcomes::demand_outcome(EvenPart& part, Pass& pass, std::vector<Demand>& demands) {
  if (outcome(part, pass) != Outcome::unknown || !pass.demanded.insert(&part).second) return;
  bool awaits_period = !is_short(part);
  for (const EvenPart::Child& child : part.children) {
    awaits_period &= outcome(*child.part, pass) == Outcome::N;
    demand_outcome(*child.part, pass, demands);
  }
  demands.push_back({&part, odd_rows_needed(part, pass.horizon), kNoRow, awaits_period});
}

bool EvenOutcomes::demand_answer(const EvenQuestion& question, EvenPart& part, Pass& pass,
                                 std::vector<Demand>& demands) {
  const bool wants_moves = question.wanted == Moves::all || question.wanted == Moves::least;
  if (!wants_moves && outcome(part, pass) != Outcome::unknown) return true;
  Row rows = odd_rows_needed(part, pass.horizon);
  // No later move matters.
  Number last = kEveryMove;
  if (question.wanted == Moves::least && !part.winners.empty() && part.winners.front() < rows)
    last = 2 * part.winners.front() + 1;
  bool has_open_move = false;
  for (const EvenPart::Child& child : part.children) {
    const Number move = 2 * Number{child.gap};
    if (move > last) break;
    if (question.wanted == Moves::least && outcome(*child.part, pass) == Outcome::P) last = move;
    if (std::ranges::binary_search(question.decided_moves, move)) continue;
    has_open_move |= outcome(*child.part, pass) == Outcome::unknown;
    demand_outcome(*child.part, pass, demands);
  }
  if (last != kEveryMove) rows = std::min(rows, last / 2 + 1);
  demands.push_back({&part, rows, kNoRow, !has_open_move && !is_short(part) && part.winners.empty()});
  return !has_open_move && (knows_all_odd_moves(part, pass.horizon) || 2 * part.searched > last);
}

Fact EvenOutcomes::fact_about(const EvenPart& part, Pass& pass) {
  Fact fact{outcome(part, pass)};
  if (fact.outcome == Outcome::N) fact.reason = Reason::sieve;
  if (fact.outcome == Outcome::P) fact.reason = is_short(part) ? Reason::short_position : Reason::period;

  const Row rows = odd_rows_needed(part, pass.horizon);
  const bool knows_all = knows_all_odd_moves(part, pass.horizon);
  fact.decided_to = knows_all ? kEveryMove : std::max<Number>(2 * std::min(rows, part.searched), 1);
  for (const Row row : part.winners) {
    if (row < rows) fact.winning_moves.push_back(2 * row + 1);
  }
  for (const EvenPart::Child& child : part.children) {
    const Number move = 2 * Number{child.gap};
    const Outcome reached = outcome(*child.part, pass);
    if (reached == Outcome::P) fact.winning_moves.push_back(move);
    if (reached == Outcome::unknown && move <= fact.decided_to) fact.open_moves.push_back(move);
  }
  std::ranges::sort(fact.winning_moves);
  if (knows_all && part.period && !is_short(part)) {
    fact.period = 2 * part.period->length;
    fact.period_start = 2 * part.period->start + 1;
  }
  return fact;
}

void EvenOutcomes::answer(std::span<const EvenQuestion> questions, const Budget& budget,
                          const Report& report) {
  std::vector<EvenPart*> parts;
  for (const EvenQuestion& question : questions)
    parts.push_back(&sieve_.part(question.position.reduced(), budget));

  std::map<Row, Pass> passes;
  const auto pass_at = [&](Row horizon) -> Pass& {
    return passes.try_emplace(horizon, Pass{horizon}).first->second;
  };
  const auto demands = [&] {
    passes.clear();
    std::vector<Demand> all;
    std::set<const EvenPart*> answered;
    for (std::size_t index = 0; index < parts.size(); ++index) {
      if (demand_answer(questions[index], *parts[index], pass_at(questions[index].horizon), all))
        answered.insert(parts[index]);
    }
    sieve_.name_answered(std::move(answered));
    return all;
  };
  std::exception_ptr interruption;
  try {
    while (sieve_.step(demands(), budget)) {
    }
  } catch (...) {
    interruption = std::current_exception();
    passes.clear();
  }

  for (std::size_t index = 0; index < parts.size(); ++index) {
    Pass& pass = pass_at(questions[index].horizon);
    const Fact fact = fact_about(*parts[index], pass);
    report(questions[index].position, fact);
    if (fact.outcome != Outcome::unknown || interruption) continue;
    for (const EvenPart::Child& child : parts[index]->children) {
      if (outcome(*child.part, pass) == Outcome::unknown)
        report(position_of(child.part->gaps).scaled(2), fact_about(*child.part, pass));
    }
  }
  // Looking at a part's children may decide more.
  while (!unreported_.empty()) {
    const EvenPart& part = *unreported_.back();
    unreported_.pop_back();
    report(position_of(part.gaps).scaled(2), fact_about(part, pass_at(decisions_.at(&part).horizon)));
  }
  if (interruption) std::rethrow_exception(interruption);
}

}  // namespace sylver
