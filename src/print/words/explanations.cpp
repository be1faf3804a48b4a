// What is known of a position, in words.
#include "print/words/explanations.hpp"

#include <algorithm>
#include <cmath>
#include <sstream>
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "base/text/quantities.hpp"
#include "base/text/strings.hpp"
#include "engine/theorems.hpp"
#include "print/words/open_moves.hpp"
#include "semigroup/apery_set.hpp"
#include "sylver/display.hpp"
namespace sylver {
namespace {

using JsonObject = nlohmann::ordered_json;

JsonObject cost_as_json(const Cost& cost) {
  return {{"core_seconds", cost.core_seconds}, {"memory_bytes", std::llround(cost.memory_bytes)}};
}

std::string whether_provable(const Position& position, const Explanation& explanation) {
  const auto irrefutable = std::ranges::find(explanation.open, false, &OpenMove::can_be_refuted);
  if (irrefutable != explanation.open.end()) {
    return fmt::format(
        "No method that we have could prove it P, since none could prove that an open reply to {} wins. A "
        "winning move would prove it N.",
        irrefutable->move);
  }
  if (!explanation.p_is_provable) {
    return fmt::format(
        "No method that we have could prove it P, since it is {}. A winning move would prove it N.",
        why_p_is_not_provable(position));
  }
  return explanation.is_bounded ? "It could be proved P, by refuting the open moves."
                                : "It could be proved P, by refuting the open moves and all later ones.";
}

void write_refuted(const Position& position, const Explanation& explanation, std::ostream& out) {
  constexpr std::size_t kLineLength = 100;
  out << fmt::format("\nRefuted, each with its answer in brackets where one is known ({}):\n",
                     format_count(std::ssize(explanation.refuted), "move"));
  std::string line;
  std::int64_t enders = 0;
  for (const RefutedMove& refuted : explanation.refuted) {
    if (!refuted.answer && is_n_by_hutchings(position.play(refuted.move))) {
      ++enders;
      continue;
    }
    if (line.size() > kLineLength) out << std::exchange(line, "") << '\n';
    line += fmt::format("  {}{}", refuted.move, refuted.answer ? fmt::format("({})", *refuted.answer) : "");
  }
  if (!line.empty()) out << line << '\n';
  if (enders > 0) {
    out << fmt::format("  and {} to an ender, which is N by Hutchings' theorem; --json lists every move\n",
                       format_count(enders, "move"));
  }
}

void write_open(const Explanation& explanation, std::ostream& out) {
  constexpr std::size_t kMostShown = 20;
  std::vector<std::vector<std::string>> lines{
      {"move", "reaches", "can we prove it P?", "next step", "core time", "memory"}};
  for (const OpenMove& open :
       std::span(explanation.open).first(std::min(explanation.open.size(), kMostShown))) {
    lines.push_back({std::to_string(open.move), open.position.to_string(), whether_it_could_win(open),
                     next_step_on(open.position, open.next_move), core_time_of(open.cost),
                     memory_of(open.cost)});
  }
  out << fmt::format("\nOpen, the best first ({}):\n", format_count(std::ssize(explanation.open), "move"));
  write_aligned(lines, "  ", out);
  if (explanation.open.size() > kMostShown) out << "  and more, which --json lists\n";
}

}  // namespace

std::string describe(const Position& position, const Explanation& explanation) {
  std::ostringstream out;
  Verdict verdict = explanation.verdict;
  verdict.open_moves.clear();
  if (explanation.is_bounded) verdict.searched_to.reset();
  out << describe(position, verdict);
  if (verdict.outcome == Outcome::unknown) out << whether_provable(position, explanation) << '\n';
  if (const std::optional<Number> move = explanation.stealing_move) {
    out << fmt::format(
        "It is N by strategy stealing: each open reply to {0} would eliminate {0} if it were played "
        "instead.\n"
        "So either {0} wins, or the reply that refutes it does.\n",
        *move);
  }
  if (!explanation.refuted.empty()) write_refuted(position, explanation, out);
  if (!explanation.open.empty()) write_open(explanation, out);
  if (explanation.whole) {
    out << fmt::format("\nTo {} whole would take about {} of core time, and {}.\n",
                       next_step_on(position, std::nullopt), core_time_of(*explanation.whole),
                       memory_of(*explanation.whole));
  }
  const std::vector<Number>& winners = verdict.winning_moves;
  const std::ptrdiff_t untried = std::ssize(moves_up_to(position, explanation.listed_to)) -
                                 std::ssize(explanation.refuted) - std::ssize(explanation.open) -
                                 (std::ranges::upper_bound(winners, explanation.listed_to) - winners.begin());
  if (untried > 0) {
    out << fmt::format("\nNot listed, since the search did not need them: {} up to {}. See --moves all.\n",
                       format_count(untried, "move"), explanation.listed_to);
  }
  if (position.frobenius().value_or(kLargestNumber) > explanation.listed_to) {
    out << (untried > 0 ? "" : "\n")
        << (explanation.is_bounded ? "Every other move loses.\n"
                                   : fmt::format("Moves above {} are not listed.\n", explanation.listed_to));
  }
  return out.str();
}

std::string json_of(const Position& position, const Explanation& explanation,
                    const std::optional<ConditionalOutcome>& conditional) {
  const auto or_null = [](const std::optional<Number>& number) {
    return number ? JsonObject(*number) : JsonObject();
  };
  const Verdict& verdict = explanation.verdict;
  JsonObject all{
      {"position", position.generators()},
      {"outcome", to_string(verdict.outcome)},
      {"winning_moves", verdict.winning_moves},
      {"limit", verdict.limit == Limit::none ? JsonObject() : JsonObject(to_string(verdict.limit))},
      {"p_is_provable", explanation.p_is_provable},
      {"listed_to", explanation.listed_to},
      {"later_moves_lose", explanation.is_bounded},
      {"whole", explanation.whole ? cost_as_json(*explanation.whole) : JsonObject()},
      {"stealing_move", or_null(explanation.stealing_move)},
      {"refuted", JsonObject::array()},
      {"open", JsonObject::array()}};
  for (const RefutedMove& refuted : explanation.refuted)
    all["refuted"].push_back({{"move", refuted.move}, {"answer", or_null(refuted.answer)}});
  for (const OpenMove& open : explanation.open) {
    JsonObject entry{{"move", open.move}, {"position", open.position.generators()}};
    entry.update(cost_as_json(open.cost));
    entry.update(
        {{"p_is_provable", open.can_win}, {"short", open.is_short}, {"next_move", or_null(open.next_move)}});
    all["open"].push_back(std::move(entry));
  }
  if (conditional) {
    all["conditional_outcome"] = to_string(conditional->outcome);
    all["assumes"] = JsonObject::array();
    for (const Position& claimed : conditional->assumes) all["assumes"].push_back(claimed.generators());
  }
  return all.dump();
}

}  // namespace sylver
