#include <algorithm>
#include <ostream>

#include "base/text/strings.hpp"
#include "cli/command.hpp"
#include "cli/help.hpp"
#include "sylver/error.hpp"
#include "sylver/version.hpp"

namespace sylver {
namespace {

const Command& command_named(const std::string& name) {
  std::vector<std::string> names;
  for (const Command& command : commands()) names.push_back(command.name);
  return commands()[choose(name, names, "command")];
}

bool asks_for_help(const std::string& word) { return word == "--help" || word == "-h"; }

ExitStatus dispatch(const std::vector<std::string>& words, const Console& console) {
  if (words.empty()) {
    write_overview(console.error);
    return ExitStatus::bad_input;
  }
  if (words.front() == "--version") {
    console.out << "sylver " << version() << " (commit " << source_commit() << ")\n";
  } else if (words.front() == "--manual-page") {
    write_manual_page(console.out);
  } else if (words.front() == "--bash-completion") {
    write_bash_completion(console.out);
  } else if (asks_for_help(words.front()) || words.front() == "help") {
    words.size() > 1 ? write_help(command_named(words[1]), console.out) : write_overview(console.out);
  } else if (const Command& command = command_named(words.front());
             std::any_of(words.begin(), words.end(), asks_for_help)) {
    write_help(command, console.out);
  } else {
    return command.run(parse_arguments(command, {words.begin() + 1, words.end()}), console);
  }
  return ExitStatus::finished;
}

}  // namespace

// Each is in the file of its name in commands/.
Command run_command();
Command solve_command();
Command explain_command();
Command strategy_command();
Command facts_command();
Command info_command();
Command export_command();
Command config_command();
Command status_command();
Command merge_command();
Command plot_command();
Command compare_command();
Command prove_command();
Command verify_command();
Command play_command();
Command game_command();
Command numeral_command();

const std::vector<Command>& commands() {
  static const std::vector<Command> kCommands{
      run_command(),    solve_command(),   explain_command(), strategy_command(), info_command(),
      export_command(), plot_command(),    compare_command(), prove_command(),    verify_command(),
      facts_command(),  config_command(),  status_command(),  merge_command(),    play_command(),
      game_command(),   numeral_command(),
  };
  return kCommands;
}

ExitStatus run_program(const std::vector<std::string>& words, const Console& console) {
  const auto report = [&](std::string_view message, ExitStatus status) {
    console.say(message);
    return status;
  };
  try {
    const ExitStatus status = dispatch(words, console);
    return console.out.flush() ? status : report("standard output cannot be written", ExitStatus::failed);
  } catch (const InputError& error) {
    return report(error.what(), ExitStatus::bad_input);
  } catch (const Stopped& error) {
    return report(error.what(), ExitStatus::stopped);
  } catch (const std::bad_alloc&) {
    return report("out of memory", ExitStatus::failed);
  } catch (const std::exception& error) {
    return report(error.what(), ExitStatus::failed);
  }
}

}  // namespace sylver
