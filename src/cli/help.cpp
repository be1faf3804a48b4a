#include "cli/help.hpp"

#include <ostream>

#include <fmt/format.h>

#include "base/text/strings.hpp"
#include "print/export.hpp"
#include "sylver/version.hpp"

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

void write_manual_page(std::ostream& out) {
  const auto roff = [](const std::string& text) {
    return replace_all(replace_all(replace_all(text, "\\", "\\e"), "-", "\\-"), "'", "\\(aq");
  };
  out << fmt::format(".TH SYLVER 1 \"\" \"sylver {}\"\n", version())
      << ".SH NAME\nsylver \\- a batch engine for research on Sylver Coinage\n"
         ".SH SYNOPSIS\n.B sylver\n.I COMMAND\n.RI [ ARGUMENT ...]\n"
         ".SH DESCRIPTION\nClassifies positions as N (the player to move wins) or P, by proof. Anything else "
         "is unknown, with the\n"
         "reason. Data goes to standard output, and messages to standard error. Defaults stand in "
         "parentheses.\n"
         ".SH COMMANDS\n";
  for (const Command& command : commands()) {
    out << fmt::format(".SS sylver {} {}\n{}.\n", command.name, command.operands, roff(command.summary));
    for (const Flag& flag : command.flags)
      out << fmt::format(".TP\n\\fB\\-\\-{}\\fR {}\n{}\n", roff(flag.name), roff(flag.value_name),
                         roff(flag.help));
    out << ".PP\n.EX\n";
    for (const std::string& example : command.examples) out << roff(example) << '\n';
    out << ".EE\n";
  }
  out << ".SH EXIT STATUS\n.TP\n0\nFinished. Unknown rows are results.\n.TP\n1\nFailed, or found a "
         "disagreement.\n"
         ".TP\n2\nBad usage or input.\n.TP\n75\nStopped; the same command resumes.\n"
         ".SH SEE ALSO\nThe manual in share/doc/sylver/docs, and the jobs in share/sylver/configs.\n";
}

void write_bash_completion(std::ostream& out) {
  std::string names;
  std::string flags;
  std::string choices;
  for (const Command& command : commands()) {
    names += command.name + " ";
    flags += fmt::format("      {}) words='--help", command.name);
    for (const Flag& flag : command.flags) {
      flags += " --" + flag.name;
      if (flag.value_name.find('|') == std::string::npos) continue;
      choices += fmt::format("    {}:--{}) words='{}' ;;\n", command.name, flag.name,
                             replace_all(flag.value_name, "|", " "));
    }
    flags += "' ;;\n";
  }
  out << "# Completion for sylver in bash.\n_sylver() {\n  local current=${COMP_WORDS[COMP_CWORD]} words=\n"
         "  case ${COMP_WORDS[1]}:${COMP_WORDS[COMP_CWORD - 1]} in\n"
      << choices << "  esac\n  if ((COMP_CWORD == 1)); then\n    words='" << names
      << "--help --version'\n  elif [[ $current == -* ]]; then\n    case ${COMP_WORDS[1]} in\n"
      << flags
      << "    esac\n  fi\n  mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$current\")\n}\n"
         "complete -o default -F _sylver sylver\n";
}

}  // namespace sylver
