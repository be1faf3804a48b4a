#include <ostream>

#include "cli/command.hpp"
#include "cli/monitor.hpp"
#include "cli/wording.hpp"
#include "engine/solver.hpp"
#include "semigroup/position_list.hpp"

namespace sylver {
namespace {

ExitStatus solve_positions(const Arguments& arguments, const Console& console) {
  const Settings settings = arguments.settings();
  const std::optional<std::string> file = arguments.value("file");
  if (file && !arguments.operands.empty()) throw InputError("give a position or --file, not both");
  const std::vector<Position> positions =
      file ? read_position_list(TextFile::read(*file)) : std::vector{arguments.position()};

  std::vector<Verdict> verdicts;
  with_resources(settings.resources, [&](MemoryAccount& memory) {
    Monitor monitor(console);
    verdicts = solve_all(positions, settings.search, {memory, monitor.stop_token(), monitor.progress()});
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
          with_search_flags({{"file", "FILE", "solve one position a line of FILE; - is standard input"},
                             {"json", "", "print one JSON object a position"}}),
          {"sylver solve 9 11", "sylver solve '{8,30,34}' --json",
           "sylver solve --file positions.txt --moves least"},
          solve_positions};
}

}  // namespace sylver
