#include "print/words/verdicts.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/text/quantities.hpp"
#include "print/export.hpp"
#include "semigroup/apery_set.hpp"

namespace sylver {
namespace {

std::string_view who_wins(Outcome outcome) {
  if (outcome == Outcome::unknown) return "it is not proved who wins";
  return outcome == Outcome::N ? "the player to move wins" : "the player to move loses";
}

std::string_view proof_by(const Verdict& verdict) {
  switch (verdict.reason) {
    case Reason::none:
      break;
    case Reason::game_over:
      return "the other player has named 1, and so has lost";
    case Reason::reference:
      return "plain minimax";
    case Reason::sweep:
      return "a sweep of the positions that can follow";
    case Reason::hutchings:
      return "Hutchings' theorem, that every ender but {2,3} is N";
    case Reason::sieve:
      return "the sieve of the even positions that can follow";
    case Reason::prime:
      return "Hutchings' theorem, by which a prime from 5 up is P";
    case Reason::short_position:
      return "the position is short, and each move that could win is refuted";
    case Reason::period:
      return "the odd moves repeat with no winner among them, and each even move is refuted";
    case Reason::pairing:
      return "Blok's pairing of the moves in {8,12}";
    case Reason::search:
      return verdict.winning_moves.empty() ? "the search shows that some move reaches a P-position"
                                           : "a move was found that reaches a proved P-position";
  }
  return "";
}

std::string moves_in_words(const Verdict& verdict) {
  const std::vector<Number>& moves = verdict.winning_moves;
  if (moves.empty()) return "No winning move is named: the list is incomplete.";
  const std::string_view rest = verdict.moves_complete ? "; no other move wins." : "; others may win too.";
  return fmt::format("Winning move{}: {}{}", moves.size() == 1 ? "" : "s", fmt::join(moves, ", "), rest);
}

}  // namespace

std::string_view cause_of(Limit limit) {
  switch (limit) {
    case Limit::none:
      break;
    case Limit::moves:
      return "the limit on moves (raise --max-move)";
    case Limit::time:
      return "the time limit (raise --time-limit)";
    case Limit::memory:
      return "the memory limit (raise --memory)";
    case Limit::size:
      return "size: too large for any search";
    case Limit::no_known_method:
      return "the lack of a known method";
    case Limit::pending:
      return "work that is still pending";
  }
  return "";
}

std::string describe(const Position& position, const Verdict& verdict) {
  std::string text = fmt::format("{} is {}: {}.\n", position.to_string(), to_string(verdict.outcome),
                                 who_wins(verdict.outcome));
  if (verdict.outcome == Outcome::N && !position.is_over()) text += moves_in_words(verdict) + "\n";
  if (verdict.nim_value) text += fmt::format("Nim value: {}.\n", *verdict.nim_value);
  if (verdict.reason != Reason::none) text += fmt::format("Proof: {}.\n", proof_by(verdict));
  if (verdict.period) {
    text += fmt::format("The odd moves have period {}, from {} on.\n", *verdict.period,
                        verdict.period_start.value_or(1));
  }
  if (verdict.limit == Limit::none) return text;
  text += fmt::format("Cut short by {}.\n", cause_of(verdict.limit));
  if (verdict.searched_to) text += fmt::format("Moves were tried up to {}.\n", *verdict.searched_to);
  if (const std::span<const Number> open = verdict.open_moves; !open.empty()) {
    constexpr std::size_t kShown = 12;
    text += fmt::format("The least move without an answer is {}. Still open: {}{}.\n", open.front(),
                        fmt::join(open.first(std::min(open.size(), kShown)), ", "),
                        open.size() > kShown ? " and more" : "");
  }
  return text;
}

std::string describe_briefly(const Position& position, const Verdict& verdict) {
  std::string text = fmt::format("{} is {}: {}.", position.to_string(), to_string(verdict.outcome),
                                 who_wins(verdict.outcome));
  if (verdict.outcome == Outcome::N && !position.is_over()) text += " " + moves_in_words(verdict);
  if (verdict.nim_value) text += fmt::format(" Nim value: {}.", *verdict.nim_value);
  if (verdict.limit != Limit::none) text += fmt::format(" Cut short by {}.", cause_of(verdict.limit));
  return text + "\n";
}

std::string describe(const ConditionalOutcome& conditional, const FactBase& facts) {
  if (conditional.outcome == Outcome::unknown) return "  Nothing follows from the claims.\n";
  std::string text =
      fmt::format("  It would be {}, if these claims are true:\n", to_string(conditional.outcome));
  for (const Position& position : conditional.assumes) {
    const SourcedFact& claim = *facts.claim_on(position);
    text += fmt::format("    {} is {}, by {}\n", position.to_string(), to_string(claim.fact.outcome),
                        facts.sources().describe(claim.sources));
  }
  return text;
}

std::string json_of(const Candidate& row, const Verdict& verdict, const Settings& settings) {
  const RowLayout layout(
      {.infinite = !row.position.is_finite(), .nim = settings.search.nim, .assume = settings.assume});
  Batch batch(layout.schema());
  layout.append(batch, row, verdict);
  return json_row({layout.schema(), batch, 0}, all_columns(layout.schema()));
}

}  // namespace sylver
