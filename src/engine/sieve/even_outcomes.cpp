#include "engine/sieve/even_outcomes.hpp"

#include <algorithm>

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
    decisions_[&part] = {result, pass.horizon};
  }
  return result;
}

void EvenOutcomes::demand_outcome(EvenPart& part, Pass& pass, std::vector<Demand>& demands) {
  if (outcome(part, pass) == Outcome::unknown) demand_moves(part, pass, demands);
}

void EvenOutcomes::demand_moves(EvenPart& part, Pass& pass, std::vector<Demand>& demands) {
  if (!pass.demanded.insert(&part).second) return;
  demands.push_back({&part, odd_rows_needed(part, pass.horizon)});
  for (const EvenPart::Child& child : part.children) demand_outcome(*child.part, pass, demands);
}

EvenAnswer EvenOutcomes::read(const EvenPart& part, Pass& pass, bool wants_moves) {
  EvenAnswer answer{outcome(part, pass)};
  if (answer.outcome == Outcome::N) answer.reason = Reason::sieve;
  if (answer.outcome == Outcome::P) answer.reason = is_short(part) ? Reason::short_position : Reason::period;

  for (const Row row : part.winners) {
    if (row < odd_rows_needed(part, pass.horizon)) answer.winning_moves.push_back(2 * row + 1);
  }
  for (const EvenPart::Child& child : part.children) {
    const Outcome reached = outcome(*child.part, pass);
    if (reached != Outcome::N)
      (reached == Outcome::P ? answer.winning_moves : answer.open_moves).push_back(2 * Number{child.gap});
  }
  std::sort(answer.winning_moves.begin(), answer.winning_moves.end());
  if (!answer.winning_moves.empty()) answer.known_winner = answer.winning_moves.front();
  if (!wants_moves) return {answer.outcome, answer.reason, answer.known_winner};
  if (!knows_all_odd_moves(part, pass.horizon)) {
    answer.odd_moves_to = 2 * pass.horizon - 1;
  } else if (part.period && !is_short(part)) {
    answer.period = 2 * part.period->cycle.period;
    answer.period_start = 2 * part.period->start + 1;
  }
  return answer;
}

std::vector<EvenAnswer> EvenOutcomes::answer(const std::vector<EvenQuestion>& questions,
                                             const Budget& budget) {
  std::vector<EvenPart*> parts;
  for (const EvenQuestion& question : questions)
    parts.push_back(&sieve_.part(question.position.reduced(), budget));

  std::map<Row, Pass> passes;
  const auto pass_for = [&](const EvenQuestion& question) -> Pass& {
    return passes.try_emplace(question.horizon, Pass{question.horizon}).first->second;
  };
  std::vector<Demand> demands;
  do {
    passes.clear();
    demands.clear();
    for (std::size_t index = 0; index < parts.size(); ++index) {
      Pass& pass = pass_for(questions[index]);
      questions[index].wants_moves ? demand_moves(*parts[index], pass, demands)
                                   : demand_outcome(*parts[index], pass, demands);
    }
  } while (sieve_.step(demands, budget));

  std::vector<EvenAnswer> answers;
  for (std::size_t index = 0; index < parts.size(); ++index) {
    answers.push_back(read(*parts[index], pass_for(questions[index]), questions[index].wants_moves));
  }
  return answers;
}

}  // namespace sylver
