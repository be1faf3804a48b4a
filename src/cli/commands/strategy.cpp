#include "base/text/quantities.hpp"
#include "base/text/strings.hpp"
#include "cli/searching.hpp"
#include "print/strategies/strategy_words.hpp"

namespace sylver {
namespace {

ExitStatus show_strategy(const Arguments& arguments, const Console& console) {
  if (arguments.has("json") && arguments.has("format")) throw InputError("give --json or --format, not both");
  const std::string& format =
      strategy_formats()[choose(arguments.value("format").value_or(arguments.has("json") ? "json" : "text"),
                                strategy_formats(), "format")];
  const auto parse_depth = [](const std::string& text) {
    return static_cast<int>(parse_integer(text, 1, Strategy::kLargestDepth));
  };
  // On a page of depth 1 there would be nothing to open.
  const int depth = arguments.parsed("depth", parse_depth).value_or(format == "html" ? 2 : 1);
  const std::optional<Position> position =
      arguments.names_file() ? std::nullopt : std::optional(arguments.position());
  const Settings settings = arguments.settings();
  Session session = open_session(
      "strategy " + (position ? position->to_string() : arguments.operands.front()), arguments, console);
  const Strategy strategy = position ? session.strategy(*position, depth, Monitor(console).request(settings))
                                     : session.strategy_in_proof(arguments.operands.front(), depth,
                                                                 Monitor(console).request(settings));
  console.out << formatted(strategy, format);
  session.save();
  return ExitStatus::finished;
}

}  // namespace

Command strategy_command() {
  return {
      "strategy",
      "POSITION|PROOF",
      "Show the winner's answer to every move",
      with_search_flags({{"depth", "N", "how many moves of the loser to answer in turn (1, but 2 for html)"},
                         {"format", "text|json|latex|dot|html", "the format; dot is for Graphviz (text)"},
                         {"json", "", "the same as --format json"},
                         facts_flag()},
                        {"max_move", "time_limit", "memory", "scratch", "disk", "threads", "portable"}),
      {"sylver strategy 4 5 11", "sylver strategy '{8,10,22}'",
       "sylver strategy 9 11 --depth 3 --format html > strategy.html",
       "sylver strategy proof.h5 --format dot | dot -Tsvg > strategy.svg"},
      show_strategy};
}

}  // namespace sylver
