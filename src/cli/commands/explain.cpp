#include <ostream>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "cli/facts_flag.hpp"
#include "cli/monitor.hpp"
#include "cli/wording.hpp"
#include "facts/verdicts.hpp"
#include "report/export.hpp"
#include "search/explanation.hpp"
#include "text/quantities.hpp"

namespace sylver {
namespace {

nlohmann::ordered_json explanation_as_json(const Position& position, const Explanation& explanation) {
  using Object = nlohmann::ordered_json;
  const auto or_null = [](const std::optional<Number>& number) {
    return number ? Object(*number) : Object();
  };
  const Verdict& verdict = explanation.verdict;
  Object all{{"position", position.generators()},
             {"outcome", to_string(verdict.outcome)},
             {"winning_moves", verdict.winning_moves},
             {"limit", verdict.limit == Limit::none ? Object() : Object(to_string(verdict.limit))},
             {"p_is_provable", explanation.p_is_provable},
             {"listed_to", explanation.listed_to},
             {"later_moves_lose", explanation.is_bounded},
             {"refuted", Object::array()},
             {"open", Object::array()}};
  for (const RefutedMove& refuted : explanation.refuted)
    all["refuted"].push_back({{"move", refuted.move}, {"answer", or_null(refuted.answer)}});
  for (const OpenMove& open : explanation.open) {
    all["open"].push_back({{"move", open.move},
                           {"position", open.position.generators()},
                           {"core_seconds", open.cost.core_seconds},
                           {"memory_bytes", std::llround(open.cost.memory_bytes)},
                           {"p_is_provable", open.can_win},
                           {"short", open.is_short},
                           {"next_move", or_null(open.next_move)}});
  }
  return all;
}

std::string whether_provable(const Position& position, const Explanation& explanation) {
  if (!explanation.p_is_provable) {
    return fmt::format(
        "No method that we have could prove it P, since it is {}. A winning move would prove it N.",
        position.generators().empty()
            ? "empty"
            : fmt::format("{} with gcd {}", position.reduced().is_quiet_end() == true ? "a position" : "long",
                          position.gcd()));
  }
  return explanation.is_bounded ? "It could be proved P, by refuting the open moves."
                                : "It could be proved P, by refuting the open moves and all later ones.";
}

void write_refuted(const Explanation& explanation, std::ostream& out) {
  constexpr std::size_t kLineLength = 100;
  out << fmt::format("\nRefuted, each with its answer in brackets where one is known ({}):\n",
                     format_count(std::ssize(explanation.refuted), "move"));
  std::string line;
  for (const RefutedMove& refuted : explanation.refuted) {
    if (line.size() > kLineLength) out << std::exchange(line, "") << '\n';
    line += fmt::format("  {}{}", refuted.move, refuted.answer ? fmt::format("({})", *refuted.answer) : "");
  }
  out << line << '\n';
}

void write_open(const Explanation& explanation, std::ostream& out) {
  constexpr std::size_t kMostShown = 20;
  std::vector<std::vector<std::string>> lines{
      {"move", "reaches", "could be proved P", "next step", "core time", "memory"}};
  for (const OpenMove& open :
       std::span(explanation.open).first(std::min(explanation.open.size(), kMostShown))) {
    const bool is_hopeless = open.cost.core_seconds > kHopelessSeconds;
    lines.push_back(
        {std::to_string(open.move), open.position.to_string(),
         !open.can_win   ? "no"
         : open.is_short ? "yes, short"
                         : "yes",
         open.next_move             ? fmt::format("try the answer {}", *open.next_move)
         : open.position.gcd() == 2 ? "sieve it"
                                    : "solve it",
         is_hopeless ? "too large" : format_duration(std::chrono::duration<double>(open.cost.core_seconds)),
         is_hopeless ? "" : format_bytes(std::max(open.cost.memory_bytes, 0x1p20))});
  }
  out << fmt::format("\nOpen, the best first ({}):\n", format_count(std::ssize(explanation.open), "move"));
  write_aligned(lines, "  ", out);
  if (explanation.open.size() > kMostShown) out << "  and more, which --json lists\n";
}

void write_explanation(const Position& position, const Explanation& explanation, std::ostream& out) {
  Verdict verdict = explanation.verdict;
  verdict.open_moves.clear();
  if (explanation.is_bounded) verdict.searched_to.reset();
  out << explain(position, verdict);
  if (verdict.outcome == Outcome::unknown) out << whether_provable(position, explanation) << '\n';
  if (!explanation.refuted.empty()) write_refuted(explanation, out);
  if (!explanation.open.empty()) write_open(explanation, out);
  if (verdict.outcome == Outcome::N && verdict.limit == Limit::none) return;
  out << (explanation.is_bounded ? "\nEvery other move loses.\n"
                                 : fmt::format("\nMoves above {} are not listed.\n", explanation.listed_to));
}

ExitStatus explain_asked(const Arguments& arguments, const Console& console) {
  const Position position = arguments.position();
  const Settings settings = arguments.settings();
  Explanation explanation;
  with_facts(arguments, console, "explain " + position.to_string(), [&](FactBase& facts) {
    with_resources(
        settings.resources,
        [&](MemoryAccount& memory) {
          Monitor monitor(console);
          explanation = explain_position(position, facts, settings.search,
                                         {memory, monitor.stop_token(), monitor.progress()});
        },
        shelf_for(console));
    const bool assumes = settings.assume && explanation.verdict.outcome == Outcome::unknown;
    const ConditionalOutcome conditional =
        assumes ? assume_claims(position, fact_in(explanation.verdict, Moves::all), facts)
                : ConditionalOutcome{explanation.verdict.outcome};
    if (!arguments.has("json")) {
      write_explanation(position, explanation, console.out);
      if (assumes) console.out << explain_conditional(conditional, facts);
      return;
    }
    nlohmann::ordered_json all = explanation_as_json(position, explanation);
    if (settings.assume) {
      all["conditional_outcome"] = to_string(conditional.outcome);
      all["assumes"] = nlohmann::ordered_json::array();
      for (const Position& claimed : conditional.assumes) all["assumes"].push_back(claimed.generators());
    }
    console.out << all.dump() << '\n';
  });
  return settings.strict && explanation.verdict.limit != Limit::none ? ExitStatus::failed
                                                                     : ExitStatus::finished;
}

}  // namespace

Command explain_command() {
  return {
      "explain",
      "POSITION",
      "Search a position, and say what is refuted, what is open, and what the next steps would cost",
      with_search_flags({{"json", "", "print one JSON object"}, facts_flag()},
                        {"moves", "max_move", "time_limit", "memory", "scratch", "disk", "threads", "engine",
                         "no_theorems", "assume", "portable", "strict"}),
      {"sylver explain 12 27 --time-limit 10s", "sylver explain 16 40 --facts facts --time-limit 10m --json"},
      explain_asked};
}

}  // namespace sylver
