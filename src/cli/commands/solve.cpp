#include <ostream>

#include "cli/command.hpp"
#include "cli/monitor.hpp"
#include "cli/wording.hpp"
#include "engine/solver.hpp"
#include "reading/written_table.hpp"

namespace sylver {
namespace {

// Positions share their work, but each has a right to the whole time limit.
std::vector<Verdict> solve_each(std::span<const Position> positions, const SearchOptions& options,
                                const SearchContext& context) {
  std::vector<Verdict> verdicts(positions.size());
  const std::vector<WorkGroup> groups = plan_groups(positions, options);
  solve_groups({positions, verdicts, options, context}, groups);
  for (const WorkGroup& group : groups) {
    for (const std::uint32_t row : group.rows) {
      if (group.rows.size() == 1 || verdicts[row].limit != Limit::time) continue;
      Verdict alone = solve_all(positions.subspan(row, 1), options, context).front();
      if (alone.limit == Limit::none || alone.winning_moves.size() >= verdicts[row].winning_moves.size())
        verdicts[row] = std::move(alone);
    }
  }
  return verdicts;
}

std::vector<Position> positions_in(const std::string& path, const Console& console) {
  std::vector<Position> positions;
  const TextFile file = TextFile::read(path, "a list of positions");
  const ReadingReport report =
      read_positions(file, [&](const Position& position) { positions.push_back(position); });
  for (const std::string& note : report.notes) console.error << "sylver: " << note << '\n';
  if (positions.empty()) console.error << "sylver: " << file.name << " lists no positions\n";
  return positions;
}

ExitStatus solve_positions(const Arguments& arguments, const Console& console) {
  const Settings settings = arguments.settings();
  const std::optional<std::string> file = arguments.value("file");
  if (file && !arguments.operands.empty()) throw InputError("give a position or --file, not both");
  const std::vector<Position> positions =
      file ? positions_in(*file, console) : std::vector{arguments.position()};

  std::vector<Verdict> verdicts;
  with_resources(settings.resources, [&](MemoryAccount& memory) {
    Monitor monitor(console);
    verdicts = solve_each(positions, settings.search, {memory, monitor.stop_token(), monitor.progress()});
  });

  bool any_limited = false;
  for (std::size_t row = 0; row < positions.size(); ++row) {
    any_limited |= verdicts[row].limit != Limit::none;
    if (arguments.has("json")) {
      console.out << json_of(positions[row], verdicts[row], settings.search) << '\n';
    } else {
      console.out << (file ? explain_briefly : explain)(positions[row], verdicts[row]);
    }
  }
  return settings.strict && any_limited ? ExitStatus::failed : ExitStatus::finished;
}

}  // namespace

Command solve_command() {
  return {"solve",
          "POSITION",
          "Say who wins a position, and with which moves",
          with_search_flags({{"file", "FILE", "solve the positions of a list or table; - is standard input"},
                             {"json", "", "print one JSON object a position"}}),
          {"sylver solve 9 11", "sylver solve '{8,30,34}' --json",
           "sylver solve --file positions.txt --moves least"},
          solve_positions};
}

}  // namespace sylver
