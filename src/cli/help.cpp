#include "cli/help.hpp"

#include <ostream>

#include <fmt/core.h>

#include "report/export.hpp"

namespace sylver {

void write_overview(std::ostream& out) {
  out << "sylver: a batch engine for research on Sylver Coinage\n\nUsage: sylver COMMAND [ARGUMENT...]\n\n";
  std::vector<std::vector<std::string>> lines;
  for (const Command& command : commands()) lines.push_back({command.name, command.summary});
  write_aligned(lines, "  ", out);
  out << "\nExamples:\n";
  for (std::size_t index = 0; index < 4; ++index) out << "  " << commands()[index].examples.front() << '\n';
  out << "\n'sylver COMMAND --help' lists a command's flags, and 'sylver --version' names the release.\n"
         "Exit status: 0 finished, 1 failed or disagreed, 2 bad usage or input, 75 stopped.\n";
}

void write_help(const Command& command, std::ostream& out) {
  out << fmt::format("Usage: sylver {} {} [FLAG...]\n\n{}.\n\n", command.name, command.operands,
                     command.summary);
  for (const Flag& flag : command.flags) {
    constexpr std::size_t kIndent = 22;
    const std::string usage = fmt::format("  --{} {}", flag.name, flag.value_name);
    const std::string gap =
        usage.size() < kIndent ? std::string(kIndent - usage.size(), ' ') : "\n" + std::string(kIndent, ' ');
    out << usage << gap << flag.help << '\n';
  }
  out << "\nExamples:\n";
  for (const std::string& example : command.examples) out << "  " << example << '\n';
}

}  // namespace sylver
