#include <cmath>
#include <ostream>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "cli/facts_flag.hpp"
#include "cli/monitor.hpp"
#include "cli/result_operand.hpp"
#include "cli/wording.hpp"
#include "facts/verdicts.hpp"
#include "report/open_rows.hpp"
#include "search/explanation.hpp"
#include "sylver/version.hpp"
#include "text/quantities.hpp"
#include "text/strings.hpp"

namespace sylver {
namespace {

using JsonObject = nlohmann::ordered_json;

JsonObject cost_as_json(const Cost& cost) {
  return {{"core_seconds", cost.core_seconds}, {"memory_bytes", std::llround(cost.memory_bytes)}};
}

JsonObject explanation_as_json(const Position& position, const Explanation& explanation) {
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
  return all;
}

// JSON is printed row by row, so that a run that is stopped has given its finished rows.
std::vector<ExplainedRow> explain_each(std::span<const Position> positions, FactBase& facts,
                                       const Settings& settings, const Console& console,
                                       bool prints_json = false) {
  std::vector<ExplainedRow> rows;
  const auto work = [&](MemoryAccount& memory) {
    Monitor monitor(console);
    for (const Position& position : positions) {
      const std::string place =
          positions.size() > 1 ? fmt::format("row {} of {}: ", rows.size() + 1, positions.size()) : "";
      const auto progress = [&, show = monitor.progress()](std::string_view activity,
                                                           std::optional<double> share) {
        show(place + std::string(activity), share);
      };
      const SearchContext context{memory, monitor.stop_token(), progress};
      context.progress("searching " + position.to_string(), std::nullopt);
      rows.push_back({position, explain_position(position, facts, settings.search, context)});
      if (prints_json) monitor.print(explanation_as_json(position, rows.back().explanation).dump());
    }
  };
  with_search_resources(settings, console, work);
  return rows;
}

ExitStatus status_of(std::span<const ExplainedRow> rows, const Settings& settings) {
  const auto is_open = [](const ExplainedRow& row) { return row.explanation.verdict.limit != Limit::none; };
  return settings.strict && std::ranges::any_of(rows, is_open) ? ExitStatus::failed : ExitStatus::finished;
}

// The rows come from the job, and what is said of them from a search of its own.
std::string provenance_of(const Selection& rows, const Arguments& arguments) {
  const std::vector<std::string> stores = arguments.values("facts");
  return with_plain_spaces(fmt::format(
      "{}. Searched again by sylver {} (commit {}), from {}; {}", rows.provenance(), version(),
      source_commit(), stores.empty() ? "no facts" : fmt::format("the store {}", fmt::join(stores, " and ")),
      replace_all(trimmed(describe(arguments.settings())), "\n", ", ")));
}

std::string caption_for(const Selection& rows, std::size_t count) {
  if (count == 0) return fmt::format("No row of the table {} is left to explain.", rows.table().name);
  return fmt::format(
      "What is in the way in the table {}: {}, searched again, with the best open moves first. Costs are "
      "estimates for the next step.",
      rows.table().name, format_count(static_cast<std::int64_t>(count), "position"));
}

ExitStatus explain_result(const Arguments& arguments, const Console& console) {
  if (arguments.has("assume")) throw InputError("--assume is for one position");
  const bool as_json = arguments.has("json");
  if (as_json && arguments.has("format")) throw InputError("give --json or --format, not both");
  // The table is too wide for a page of LaTeX.
  const std::string format = arguments.value("format").value_or("text");
  const PageWriter write_page =
      choose(format, {"text", "markdown"}, "format") == 0 ? write_plain_page : write_markdown_page;
  const Settings settings = arguments.settings();
  const ResultOperand result(arguments.operands.front(), console);
  const Selection selection(result.file(), choose_table(result.file(), arguments.value("table")),
                            {arguments.value("where")});
  const OpenRows open = open_rows(selection, settings.search.moves.value_or(Moves::any));
  std::vector<std::string> notes = selection.caveats();
  if (open.passed_over > 0) {
    notes.push_back(fmt::format("Left out: {} cut short after a winning move was found; see --moves all.",
                                format_count(open.passed_over, "row")));
  }

  std::vector<ExplainedRow> rows;
  with_facts(arguments, console, "explain " + arguments.operands.front(), [&](FactBase& facts) {
    if (!open.positions.empty() && facts.size() == 0) {
      console.error << fmt::format(
          "sylver: {}, so each row is searched from nothing, and may show more open moves than its job "
          "left\n",
          arguments.has("facts") ? "the store of facts is empty" : "there is no --facts");
    }
    rows = explain_each(open.positions, facts, settings, console, as_json);
  });
  if (as_json) {
    for (const std::string& note : notes) console.error << "sylver: " << note << '\n';
  } else {
    write_page({.sheet = sheet_of_open_moves(rows),
                .caption = caption_for(selection, rows.size()),
                .notes = [&] { return notes; },
                .provenance = provenance_of(selection, arguments)},
               console.out);
  }
  return status_of(rows, settings);
}

ExitStatus explain_asked(const Arguments& arguments, const Console& console) {
  if (arguments.names_result()) return explain_result(arguments, console);
  for (const char* flag : {"table", "where", "format"}) {
    if (arguments.has(flag)) throw InputError(fmt::format("--{} goes with one result file", flag));
  }
  const Position position = arguments.position();
  const Settings settings = arguments.settings();
  std::vector<ExplainedRow> rows;
  with_facts(arguments, console, "explain " + position.to_string(), [&](FactBase& facts) {
    rows = explain_each({&position, 1}, facts, settings, console);
    const Explanation& explanation = rows.front().explanation;
    const bool assumes = settings.assume && explanation.verdict.outcome == Outcome::unknown;
    const ConditionalOutcome conditional =
        assumes ? assume_claims(position, fact_in(explanation.verdict, Moves::all), facts)
                : ConditionalOutcome{explanation.verdict.outcome};
    if (!arguments.has("json")) {
      console.out << describe(position, explanation);
      if (assumes) console.out << explain_conditional(conditional, facts);
      return;
    }
    JsonObject all = explanation_as_json(position, explanation);
    if (settings.assume) {
      all["conditional_outcome"] = to_string(conditional.outcome);
      all["assumes"] = JsonObject::array();
      for (const Position& claimed : conditional.assumes) all["assumes"].push_back(claimed.generators());
    }
    console.out << all.dump() << '\n';
  });
  return status_of(rows, settings);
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
                         "no_theorems", "assume", "portable", "strict"}),
      {"sylver explain 15 24 --time-limit 10s", "sylver explain 16 40 --facts facts --time-limit 10m --json",
       "sylver explain results/tour.h5 --table triples --time-limit 1s --format markdown"},
      explain_asked};
}

}  // namespace sylver
