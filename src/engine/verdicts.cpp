#include "engine/verdicts.hpp"

#include <algorithm>

namespace sylver {

void keep_wanted(Verdict& verdict, Moves wanted) {
  if (wanted == Moves::all || verdict.winning_moves.empty()) return;
  verdict.winning_moves.resize(wanted == Moves::none ? 0 : 1);
  verdict.moves_complete = false;
}

const std::vector<std::string>& outcome_names() {
  static const std::vector<std::string> kNames{"unknown", "P", "N"};
  return kNames;
}

const std::vector<std::string>& reason_names() {
  static const std::vector<std::string> kNames{"none",      "game_over", "reference", "sweep",
                                               "hutchings", "sieve",     "prime",     "short",
                                               "period",    "pairing",   "search"};
  return kNames;
}

const std::vector<std::string>& limit_names() {
  static const std::vector<std::string> kNames{"none", "moves",           "time",   "memory",
                                               "size", "no_known_method", "pending"};
  return kNames;
}

std::string_view to_string(Outcome outcome) { return outcome_names().at(static_cast<std::size_t>(outcome)); }
std::string_view to_string(Reason reason) { return reason_names().at(static_cast<std::size_t>(reason)); }
std::string_view to_string(Limit limit) { return limit_names().at(static_cast<std::size_t>(limit)); }

Moves moves_wanted(const Position& position, const SearchOptions& options) {
  return options.moves.value_or(position.gcd() == 1 || position.gcd() == 2 ? Moves::all : Moves::any);
}

bool answers(const Verdict& verdict, Moves wanted) {
  if (verdict.outcome == Outcome::unknown) return false;
  return verdict.moves_complete || wanted == Moves::none ||
         (wanted == Moves::any && !verdict.winning_moves.empty());
}

bool is_coherent(const Verdict& verdict) {
  const std::vector<Number>& moves = verdict.winning_moves;
  if (std::ranges::adjacent_find(moves, std::greater_equal()) != moves.end()) return false;
  if (verdict.outcome == Outcome::N) return verdict.reason != Reason::none;
  if (verdict.outcome == Outcome::P)
    return moves.empty() && verdict.moves_complete && verdict.reason != Reason::none;
  return moves.empty() && !verdict.moves_complete && verdict.limit != Limit::none;
}

Verdict complete_verdict(std::vector<Number> winning_moves, Reason reason, Moves wanted) {
  Verdict verdict{.outcome = winning_moves.empty() ? Outcome::P : Outcome::N,
                  .winning_moves = std::move(winning_moves),
                  .moves_complete = true,
                  .reason = reason};
  keep_wanted(verdict, wanted);
  return verdict;
}

void add_partial_findings(Verdict& verdict, const std::vector<Number>& winning_moves, Reason reason,
                          Limit limit, Moves wanted) {
  std::vector<Number>& moves = verdict.winning_moves;
  moves.insert(moves.end(), winning_moves.begin(), winning_moves.end());
  std::sort(moves.begin(), moves.end());
  moves.erase(std::unique(moves.begin(), moves.end()), moves.end());
  if (verdict.outcome == Outcome::unknown && !moves.empty()) {
    verdict.outcome = Outcome::N;
    verdict.reason = reason;
  }
  keep_wanted(verdict, wanted);
  verdict.limit = answers(verdict, wanted) ? Limit::none : limit;
}

}  // namespace sylver
