// A command declares its flags, from which come its parser, its --help, the manual page and the shell's
// completion. A new command is one file in commands/, and an entry in cli.cpp.
#pragma once

#include <iosfwd>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "cli/console.hpp"
#include "job/config/options.hpp"
#include "sylver/error.hpp"
#include "sylver/family.hpp"
#include "sylver/paths.hpp"
#include "sylver/result_file.hpp"

namespace sylver {

enum class ExitStatus : std::uint8_t { finished = 0, failed = 1, bad_input = 2, stopped = 75 };
inline ExitStatus status_of(bool has_passed) {
  return has_passed ? ExitStatus::finished : ExitStatus::failed;
}

struct Flag {
  std::string name;
  /// Empty for a switch. The value of a FILE, a DIR and the like is read as a path.
  std::string value_name;
  std::string help;
  bool repeats = false;
  /// Whether it is one of job/config/options.hpp, which reads its own value.
  bool is_option = false;
};

struct Arguments {
  std::vector<std::string> operands;
  /// The flags that are options, by their keys and in the order given. A switch is "true" or "false".
  std::vector<std::pair<std::string, std::string>> options;
  std::multimap<std::string, std::string, std::less<>> flags;

  bool has(std::string_view flag) const { return flags.contains(flag); }
  std::optional<std::string> value(std::string_view flag) const;

  /// Of a flag that repeats, in order.
  std::vector<std::string> values(std::string_view flag) const;
  Paths paths(std::string_view flag) const;
  // These throw InputError.
  const std::string& required(std::string_view flag) const;
  /// The flag's value as `parse` reads it, if the flag is given. Errors name the flag.
  template <class Parse>
  auto parsed(const std::string& flag, Parse&& parse) const -> std::optional<decltype(parse(std::string()))> {
    try {
      return has(flag) ? std::optional(parse(required(flag))) : std::nullopt;
    } catch (const InputError& error) {
      throw InputError("--" + flag + ": " + error.what());
    }
  }
  /// The operands, which must be exactly those named.
  void expect_operands(const std::vector<std::string>& names) const;
  /// For a command that takes a position or a file.
  bool names_file() const;
  /// All operands as one position, since the shell expands {8,10,22} to three words.
  Position position() const;
  /// The same, if they have the variable n.
  std::optional<Family> family() const;

  Settings settings(Settings defaults = {}) const;
  /// Also checks that the one operand is CONFIG.
  JobOptions job_options() const;
  /// From --table, --where, --columns, --count-by and --sort.
  TableQuery table_query() const {
    return {value("table"), value("where"), value("columns"), value("count-by"), value("sort")};
  }
  ExportOptions export_options() const;
};

struct Command {
  std::string name;
  std::string operands;
  std::string summary;
  std::vector<Flag> flags;
  std::vector<std::string> examples;
  ExitStatus (*run)(const Arguments& arguments, const Console& console);
};

/// `flags`, followed by the options with these keys, or with no keys by all search options. The help shows
/// the `defaults`.
std::vector<Flag> with_search_flags(std::vector<Flag> flags, const std::vector<std::string_view>& keys = {},
                                    const Settings& defaults = {});
/// `flags`, followed by --output, --overwrite, --reuse, --facts, the job options with `more_keys`, and all
/// search options.
std::vector<Flag> with_job_flags(std::vector<Flag> flags, std::vector<std::string_view> more_keys = {});
/// For a command that searches without a job.
Flag facts_flag();

/// Throws InputError.
Arguments parse_arguments(const Command& command, const std::vector<std::string>& words);

const std::vector<Command>& commands();

/// The whole program, but for main(). `words` lacks the program's name.
ExitStatus run_program(const std::vector<std::string>& words, const Console& console);

}  // namespace sylver
