#include <cmath>
#include <ostream>

#include <nlohmann/json.hpp>

#include "cli/facts_flag.hpp"
#include "cli/monitor.hpp"
#include "cli/wording.hpp"
#include "facts/verdicts.hpp"
#include "search/explanation.hpp"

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
      console.out << describe(position, explanation);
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
