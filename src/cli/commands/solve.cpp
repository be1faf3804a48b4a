#include <ostream>

#include "cli/facts_flag.hpp"
#include "cli/monitor.hpp"
#include "cli/wording.hpp"
#include "reading/written_table.hpp"
#include "search/assumptions.hpp"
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
  for (const std::string& note : report.notes) console.error << "sylver: " << note << '\n';
  if (positions.empty()) console.error << "sylver: " << file.name << " lists no positions\n";
  return positions;
}

void write_row(const Position& position, const Verdict& verdict, const FactBase& facts,
               const Settings& settings, const Arguments& arguments, std::ostream& out) {
  const ConditionalOutcome conditional = settings.assume && verdict.outcome == Outcome::unknown
                                             ? assume_claims(position, fact_in(verdict, Moves::all), facts)
                                             : ConditionalOutcome();
  if (arguments.has("json")) {
    out << json_of({position, {}, conditional}, verdict, settings) << '\n';
    return;
  }
  out << (arguments.has("file") ? describe_briefly(position, verdict) : describe(position, verdict));
  if (settings.assume && verdict.outcome == Outcome::unknown) out << explain_conditional(conditional, facts);
}

ExitStatus solve_positions(const Arguments& arguments, const Console& console) {
  // A long list is solved and printed a part at a time, so that memory does not grow with it.
  constexpr std::size_t kPartRows = 1 << 16;
  const Settings settings = arguments.settings();
  const PositionList positions = positions_asked(arguments, console);
  const std::string subject =
      arguments.has("file") ? "--file " + arguments.required("file") : arguments.position().to_string();
  bool any_limited = false;
  std::set<Position> asked_of_claims;
  with_facts(
      arguments, console, "solve " + subject,
      [&](FactBase& facts) {
        with_search_resources(settings, console, [&](MemoryAccount& memory) {
          std::vector<Position> part;
          const auto solve_part = [&] {
            Monitor monitor(console);
            const SearchContext context{memory, monitor.stop_token(), monitor.progress()};
            Search search(facts, settings.search, context);
            const std::vector<Verdict> verdicts = solve_each(part, search, settings.search);
            monitor.finish();
            for (std::size_t row = 0; row < part.size(); ++row) {
              if (facts.claims().contains(part[row].generators())) asked_of_claims.insert(part[row]);
              any_limited |= verdicts[row].limit != Limit::none;
              write_row(part[row], verdicts[row], facts, settings, arguments, console.out);
            }
            part.clear();
          };
          positions.for_each([&](Position position) {
            part.push_back(std::move(position));
            if (part.size() == kPartRows) solve_part();
          });
          solve_part();
        });
      },
      [&](const Position& claimed) { return asked_of_claims.contains(claimed); });
  return settings.strict && any_limited ? ExitStatus::failed : ExitStatus::finished;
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
