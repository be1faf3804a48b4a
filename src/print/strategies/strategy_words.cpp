#include "print/strategies/strategy_words.hpp"

#include <array>
#include <set>

#include <fmt/format.h>

#include "base/text/quantities.hpp"
#include "base/text/strings.hpp"
#include "print/words/verdicts.hpp"

namespace sylver {
namespace {

// To follow "loses" or "is N".
std::string by_what(Reason reason, Limit limit, const char* sought) {
  const std::string theorem = reason == Reason::hutchings ? "Hutchings' theorem" : "strategy stealing";
  if (reason == Reason::none)
    return fmt::format(", but the search for {} was cut short by {}.", sought, cause_of(limit));
  const std::string search =
      limit == Limit::none   ? ""
      : limit == Limit::size ? ", and the position is too large to search for one"
                             : fmt::format(", and the search for one was cut short by {}", cause_of(limit));
  return fmt::format(" by {}, which names no move{}.", theorem, search);
}

}  // namespace

const std::vector<std::string>& strategy_formats() {
  static const std::vector<std::string> kFormats{"text", "json", "latex", "dot", "html"};
  return kFormats;
}

std::string formatted(const Strategy& strategy, const std::string& format) {
  const std::array writers{strategy_in_text, strategy_in_json, strategy_in_latex, strategy_in_dot,
                           strategy_in_html};
  return writers.at(choose(format, strategy_formats(), "format"))(strategy);
}

std::string opening_of(const Strategy& strategy) {
  const std::string position = strategy.position.to_string();
  if (strategy.outcome == Outcome::unknown)
    return fmt::format("{} is unknown, so no strategy is known. The search was cut short by {}.", position,
                       cause_of(strategy.limit));
  if (strategy.position.is_over())
    return position + " is N: the other player has named 1, and the game is over.";
  if (!strategy.start())
    return position + " is N" + by_what(strategy.reason, strategy.limit, "a winning move");
  if (strategy.outcome == Outcome::P)
    return position + " is P: naming 1 loses at once, and every other move has an answer.";
  return fmt::format(
      "{} is N, won by {}. That reaches {}, where naming 1 loses at once, and every other move has an "
      "answer.",
      position, strategy.winning_move.value(), strategy.start()->to_string());
}

std::string MatePair::to_string() const { return fmt::format("({},{})", smaller, larger); }

std::vector<MatePair> pairs_in(const Position& position, const Answers& answers) {
  std::set<std::pair<Number, Number>> numbers;
  for (const StrategyReply& reply : answers.replies) {
    if (reply.answer) numbers.insert(std::minmax(reply.move, *reply.answer));
  }
  std::vector<MatePair> pairs;
  for (const auto& [smaller, larger] : numbers)
    pairs.push_back({smaller, larger, position.play(smaller).play(larger)});
  return pairs;
}

std::string moves_of(const StrategyRule& rule) {
  return rule.modulus == 2 ? fmt::format("odd n, from {} on", rule.from)
                           : fmt::format("n ≡ {} mod {}, from {} on", rule.residue, rule.modulus, rule.from);
}

std::string why_unanswered(const StrategyReply& reply) {
  return fmt::format("The move {} loses{}", reply.move, by_what(reply.reason, reply.limit, "its answer"));
}

std::string rest_of(const Position& position, const Answers& answers) {
  if (answers.limit != Limit::none)
    return "Every odd move loses" + by_what(Reason::none, answers.limit, "their answers");
  if (answers.rest == Reason::none) return "";
  const char* makes = position.generators().size() == 1 ? "Every move makes a coprime pair"
                                                        : "Every other move makes a quiet end";
  return fmt::format("{}, and loses{}", makes, by_what(answers.rest, Limit::none, ""));
}

std::vector<std::string> remarks_on(const Position& position, const Answers& answers) {
  std::vector<std::string> remarks;
  std::map<std::pair<Reason, Limit>, std::vector<Number>> by_cause;
  for (const StrategyReply& reply : answers.replies) {
    if (!reply.answer) by_cause[{reply.reason, reply.limit}].push_back(reply.move);
  }
  for (const auto& [cause, moves] : by_cause) {
    constexpr std::size_t kMostNamed = 20;
    const std::span<const Number> named = std::span(moves).first(std::min(moves.size(), kMostNamed));
    const std::string more = named.size() < moves.size()
                                 ? " and " + format_count(std::ssize(moves) - std::ssize(named)) + " more"
                                 : "";
    remarks.push_back(moves.size() == 1 ? why_unanswered({moves.front(), {}, cause.first, cause.second})
                                        : fmt::format("The moves {}{} lose{}", fmt::join(named, ", "), more,
                                                      by_what(cause.first, cause.second, "their answers")));
  }
  if (std::string rest = rest_of(position, answers); !rest.empty()) remarks.push_back(std::move(rest));
  return remarks;
}

std::vector<Position> positions_in_order(const Strategy& strategy) {
  if (!strategy.start()) return {};
  std::vector<Position> positions{*strategy.start()};
  std::set<Position> seen;
  for (std::size_t index = 0; index < positions.size(); ++index) {
    for (const MatePair& pair : pairs_in(positions[index], strategy.answers.at(positions[index]))) {
      if (strategy.answers.contains(pair.reached) && seen.insert(pair.reached).second)
        positions.push_back(pair.reached);
    }
  }
  return positions;
}

}  // namespace sylver
