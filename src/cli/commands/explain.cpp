#include <fmt/format.h>

#include "api/results.hpp"
#include "base/text/strings.hpp"
#include "cli/searching.hpp"
#include "print/words/explanations.hpp"
#include "print/words/verdicts.hpp"

namespace sylver {
namespace {

Settings defaults_of_explain() { return {.search = {.moves = Moves::any}}; }

ExitStatus explain_result(const Arguments& arguments, const Console& console) {
  if (arguments.has("assume")) throw InputError("--assume is for one position");
  const bool as_json = arguments.has("json");
  if (as_json && arguments.has("format")) throw InputError("give --json or --format, not both");
  // The table is too wide for a page of LaTeX.
  const std::string format = arguments.value("format").value_or("text");
  const PageWriter write_page =
      choose(format, {"text", "markdown"}, "format") == 0 ? write_plain_page : write_markdown_page;
  const Settings settings = arguments.settings(defaults_of_explain());
  const OpenTable table(arguments.operands.front(), arguments.table_query(), *settings.search.moves,
                        console.notice());
  const std::vector<Position>& positions = table.positions();
  Session session = open_session("explain " + arguments.operands.front(), arguments, console);
  if (!positions.empty() && session.facts().size() == 0) {
    console.say(fmt::format(
        "{}, so each row is searched from nothing, and may show more open moves than its job left",
        arguments.has("facts") ? "the store of facts is empty" : "there is no --facts"));
  }

  std::vector<ExplainedRow> rows;
  {
    Monitor monitor(console);
    Request request = monitor.request(settings);
    request.progress = [&, show = request.progress](std::string_view activity, std::optional<double> share) {
      show(fmt::format("row {} of {}: {}", rows.size() + 1, positions.size(), activity), share);
    };
    for (const Position& position : positions) {
      request.progress("searching " + position.to_string(), std::nullopt);
      rows.push_back({position, session.explain(position, request)});
      // Row by row, so that a run that is stopped has given its finished rows.
      if (as_json) console.write(console.out, json_of(position, rows.back().explanation) + "\n");
    }
  }
  session.save();
  if (as_json) {
    for (const std::string& note : table.notes()) console.say(note);
  } else {
    write_page(table.page(rows, arguments.settings(), arguments.paths("facts")), console.out);
  }
  const auto is_open = [](const ExplainedRow& row) { return row.explanation.verdict.limit != Limit::none; };
  return status_of(!settings.strict || std::ranges::none_of(rows, is_open));
}

ExitStatus explain_asked(const Arguments& arguments, const Console& console) {
  if (arguments.names_file()) return explain_result(arguments, console);
  for (const char* flag : {"table", "where", "format"}) {
    if (arguments.has(flag)) throw InputError(fmt::format("--{} goes with one result file", flag));
  }
  const Position position = arguments.position();
  const Settings settings = arguments.settings(defaults_of_explain());
  Session session = open_session("explain " + position.to_string(), arguments, console);
  Explanation explanation;
  {
    Monitor monitor(console);
    explanation = session.explain(position, monitor.request(settings));
  }
  session.save();
  const Verdict& verdict = explanation.verdict;
  const bool assumes = settings.assume && verdict.outcome == Outcome::unknown;
  const ConditionalOutcome conditional =
      assumes ? session.assume(position, verdict) : ConditionalOutcome{verdict.outcome};
  if (arguments.has("json")) {
    console.out << json_of(position, explanation, settings.assume ? std::optional(conditional) : std::nullopt)
                << '\n';
  } else {
    console.out << describe(position, explanation) << (assumes ? describe(conditional, session.facts()) : "");
  }
  return status_of(!settings.strict || verdict.limit == Limit::none);
}

}  // namespace

Command explain_command() {
  return {
      "explain",
      "POSITION|RESULT",
      "Search a position or a table's open rows, and say what is in the way and what it would cost",
      with_search_flags({{"json", "", "print one JSON object for each position"},
                         {"table", "NAME", "the table, where a result file has several"},
                         {"where", "EXPR", "only the rows of the table for which this holds"},
                         {"format", "text|markdown", "how to print what is open in a table (text)"},
                         facts_flag()},
                        {"moves", "max_move", "time_limit", "memory", "scratch", "disk", "threads", "engine",
                         "no_theorems", "assume", "portable", "strict"},
                        defaults_of_explain()),
      {"sylver explain 15 24 --time-limit 10s", "sylver explain 16 40 --facts facts --time-limit 10m --json",
       "sylver explain results/tour.h5 --table triples --time-limit 1s --format markdown"},
      explain_asked};
}

}  // namespace sylver
