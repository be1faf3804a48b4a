#include "print/words/proofs.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text/quantities.hpp"
#include "proof/reply_table.hpp"

namespace sylver {
namespace {

std::string what_shortness_refutes(const Position& position) {
  const Position quotient = position.reduced();
  return fmt::format(
      "is {0} times {1}, which is symmetric: its Frobenius number {2} is one less than twice its genus {3}. "
      "So by the Quiet End Theorem, a move that is a member of {1} and no multiple of {0} makes an ender, "
      "and loses by Hutchings' theorem.",
      position.gcd(), quotient.to_string(), quotient.frobenius().value(), quotient.genus().value());
}

std::string argument_for_stealing(const Assertion& assertion) {
  const Position reached = assertion.position.play(assertion.move);
  return fmt::format(
      "The move {0} reaches {1}, which {2} The table answers every other move there but 1 and those that "
      "would eliminate {0}. So either {0} wins, or one of those refutes it, and wins if it is played instead "
      "of "
      "{0}.",
      assertion.move, reached.to_string(), what_shortness_refutes(reached));
}

std::string argument_for(const Assertion& assertion) {
  switch (assertion.rule) {
    case Rule::over:
      return "The other player has named 1.";
    case Rule::member:
      return "Naming 1 loses, and every other move has an answer.";
    case Rule::cell:
      return "The checker computes it as a cell of its even part, so no answers are listed.";
    case Rule::short_position:
      return fmt::format("It {} The table answers every other move but 1.",
                         what_shortness_refutes(assertion.position));
    case Rule::stealing:
      return argument_for_stealing(assertion);
    case Rule::period:
      return "Its odd moves lose periodically, and every even move has an answer.";
    case Rule::prime:
      return "It is a prime from 5 up, and every move loses by Hutchings' theorem.";
    case Rule::pairing:
      return "Every move is answered by its mate in Blok's pairing.";
    default:
      return "It is an ender, and so is won by Hutchings' theorem, which names no move.";
  }
}

std::string statement_of_table(const std::vector<Statement>& rows) {
  std::int64_t moves = 0;
  for (const Statement& row : rows) moves += std::ssize(row.winning_moves);
  return fmt::format("Proved: the outcomes of {}, {} of them P, and {}.",
                     format_count(std::ssize(rows), "position"),
                     format_count(std::ranges::count(rows, Outcome::P, &Statement::outcome)),
                     format_count(moves, "winning move"));
}

// Why a position is P, or under Rule::hutchings and Rule::stealing why a move loses.
const char* rule_in_brief(Rule rule) {
  switch (rule) {
    case Rule::member:
      return "finite; see the file";
    case Rule::cell:
      return "finite; sieved";
    case Rule::short_position:
      return "short";
    case Rule::period:
      return "periodic";
    case Rule::prime:
      return "prime";
    case Rule::pairing:
      return "pairing";
    case Rule::stealing:
      return "the move loses by strategy stealing";
    default:
      return "the move makes an ender";
  }
}

}  // namespace

std::string statement_of(const Proof& proof) {
  if (proof.is_of_table) return statement_of_table(proof.statements);
  const Assertion& last = proof.assertions.back();
  const std::string position = last.position.to_string();
  const Assertion* main = main_assertion(proof);
  if (main == nullptr || main->rule == Rule::stealing)
    return fmt::format("{} is N. {}", position, argument_for(last));
  const std::string opening = main == &last ? "" : fmt::format("{} is N, won by {}. ", position, last.move);
  return fmt::format("{}{} is P. {}", opening, main->position.to_string(), argument_for(*main));
}

Sheet sheet_of_replies(const Proof& proof) {
  using Kind = SheetCell::Kind;
  std::vector<SheetLine> lines{{{"move", Kind::number},
                                {"answer", Kind::number},
                                {"P-position reached", Kind::mathematics},
                                {"why it is P"}}};
  if (const Assertion* main = main_assertion(proof)) {
    for (const Reply& reply : replies_in(proof, *main)) {
      lines.push_back({{std::to_string(reply.move), Kind::number},
                       {reply.answer ? std::to_string(*reply.answer) : "", Kind::number},
                       {reply.reached ? reply.reached->to_string() : "", Kind::mathematics},
                       {rule_in_brief(reply.rule)}});
    }
  }
  return sheet_of(std::move(lines));
}

std::string contents_of(const Proof& proof) {
  return fmt::format("{}, {} and {}", format_count(std::ssize(proof.assertions), "assertion"),
                     format_count(std::ssize(proof.members), "finite P-position"),
                     format_count(std::ssize(proof.replays), "even part"));
}

}  // namespace sylver
