#include "cli/searching.hpp"
#include "import/reading.hpp"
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

ExitStatus solve_positions(const Arguments& arguments, const Console& console) {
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
          "POSITION",
          "Say who wins a position, and with which moves",
          with_search_flags({{"file", "FILE", "solve the positions of a list or table; - is standard input"},
                             {"json", "", "print one JSON object a position"},
                             facts_flag()}),
          {"sylver solve 9 11", "sylver solve '{8,30,34}' --json",
           "sylver solve --file positions.txt --moves least"},
          solve_positions};
}

}  // namespace sylver
