#include "base/text/strings.hpp"
#include "cli/searching.hpp"
#include "import/reading.hpp"
#include "print/export.hpp"
#include "print/words/families.hpp"
#include "print/words/verdicts.hpp"
#include "semigroup/position_list.hpp"

namespace sylver {
namespace {

PositionList positions_asked(const Arguments& arguments, const Console& console) {
  PositionList positions;
  const std::optional<std::string> path = arguments.value("file");
  if (path && !arguments.operands.empty()) throw InputError("give a position or --file, not both");
  if (!path) {
    positions.add(arguments.position());
    return positions;
  }
  const TextFile file = TextFile::read(*path, "a list of positions");
  const ReadingReport report =
      read_positions(file, [&](const Position& position) { positions.add(position); });
  for (const std::string& note : report.notes) console.say(note);
  if (positions.empty()) console.say(file.name + " lists no positions");
  return positions;
}

void write_verdict(const Position& position, const Verdict& verdict, Session& session,
                   const Settings& settings, const Arguments& arguments, std::ostream& out) {
  const bool assumes = settings.assume && verdict.outcome == Outcome::unknown;
  const ConditionalOutcome conditional = assumes ? session.assume(position, verdict) : ConditionalOutcome();
  if (arguments.has("json")) {
    out << json_of({position, {}, conditional}, verdict, settings) << '\n';
    return;
  }
  out << (arguments.has("file") ? describe_briefly(position, verdict) : describe(position, verdict));
  if (assumes) out << describe(conditional, session.facts());
}

ExitStatus solve_for_every_n(const Family& family, const Arguments& arguments, const Console& console) {
  if (arguments.has("file")) throw InputError("give a family or --file, not both");
  if (arguments.has("json") && arguments.has("format")) throw InputError("give --json or --format, not both");
  if (arguments.has("assume")) throw InputError("--assume is for positions, and not for a family");
  const std::string format = arguments.value("format").value_or(arguments.has("json") ? "json" : "text");
  choose(format, family_formats(), "format");
  check_label(arguments.value("label"));
  if (arguments.has("label") && lower_case(format) != "latex")
    throw InputError("--label goes with --format latex");
  const Settings settings = arguments.settings();
  if (settings.search.moves.value_or(Moves::all) != Moves::all)
    throw InputError("a family is solved with all its winning moves; leave out --moves");
  Session session = open_session("solve " + family.to_string(), arguments, console);
  const FamilyVerdict verdict = session.solve(family, Monitor(console).request(settings));
  console.out << formatted(verdict, format, arguments.value("label"));
  session.save();
  return status_of(!(settings.strict && verdict.limit() != Limit::none));
}

ExitStatus solve_positions(const Arguments& arguments, const Console& console) {
  if (const std::optional<Family> family = arguments.family())
    return solve_for_every_n(*family, arguments, console);
  if (arguments.has("format") || arguments.has("label"))
    throw InputError("--format and --label are for a family, such as {8,10,n}; a position has --json");
  // A long list is solved and printed a part at a time, so that memory does not grow with it.
  constexpr std::size_t kPartRows = 1 << 16;
  const Settings settings = arguments.settings();
  const PositionList positions = positions_asked(arguments, console);
  const std::string subject =
      arguments.has("file") ? "--file " + arguments.required("file") : arguments.position().to_string();
  Session session = open_session("solve " + subject, arguments, console);
  bool any_limited = false;
  std::vector<Position> part;
  const auto solve_part = [&] {
    std::vector<Verdict> verdicts;
    {
      Monitor monitor(console);
      verdicts = session.solve(part, monitor.request(settings));
    }
    for (std::size_t row = 0; row < part.size(); ++row) {
      any_limited |= verdicts[row].limit != Limit::none;
      write_verdict(part[row], verdicts[row], session, settings, arguments, console.out);
    }
    part.clear();
  };
  positions.for_each([&](Position position) {
    part.push_back(std::move(position));
    if (part.size() == kPartRows) solve_part();
  });
  solve_part();
  session.save();
  return status_of(!(settings.strict && any_limited));
}

}  // namespace

Command solve_command() {
  return {"solve",
          "POSITION|FAMILY",
          "Say who wins a position, or a family for every n, and with which moves",
          with_search_flags({{"file", "FILE", "solve the positions of a list or table; - is standard input"},
                             {"json", "", "print one JSON object a position"},
                             {"format", "text|json|latex",
                              "how to print the statement of a family; latex gives a proposition (text)"},
                             {"label", "TEXT", "a label for that proposition"},
                             facts_flag()}),
          {"sylver solve 9 11", "sylver solve '{8,30,34}' --json",
           "sylver solve --file positions.txt --moves least", "sylver solve '{8,10,n}'",
           "sylver solve '{4,6,2n+1,2n+3}' --format latex"},
          solve_positions};
}

}  // namespace sylver
