// Every option, declared once. The same declaration makes the flag --max-move with its help, the key max_move
// of a configuration, and the keyword max_move of Python. Its default is the value in a fresh Settings.
#pragma once

#include <map>
#include <span>
#include <string>

#include "sylver/job.hpp"
#include "sylver/solver.hpp"

namespace sylver {

/// What the options of a command or a table set. With `strict`, a row that is unknown or cut short makes the
/// exit status 1. With `assume`, rows also say what would follow from the claims in the store.
struct Settings {
  SearchOptions search;
  Resources resources{};
  bool strict = false;
  bool assume = false;
  /// Off for a command that searches nothing. The variable in a `scratch` such as "$SLURM_TMPDIR" may be set
  /// only where the search runs.
  bool will_search = true;
};

/// A job may run through the night, so its searches get more time than others.
Settings defaults_of_job();

template <class Target>
struct Option {
  const char* key;
  /// Empty for a switch, whose value in a configuration is true or false. TIME and SIZE have units, and a
  /// choice lists its words, as in "all|any".
  std::string_view value_name;
  const char* help;
  /// Reads a value, and checks its range. Throws InputError.
  void (*apply)(Target& target, std::string_view value);
  /// The value in words, for the help. Null where a default needs no mention.
  std::string (*show)(const Target& target) = nullptr;
  /// Whether it may be given several times.
  bool repeats = false;
};
using SearchOption = Option<Settings>;
using JobOption = Option<JobOptions>;

std::span<const SearchOption> search_options();
/// Those that only a job has.
std::span<const JobOption> job_options();

/// "max-move" for "max_move".
std::string flag_of(std::string_view key);

/// Applies values by their keys. Errors name the flag.
void apply_flags(Settings& settings, const std::map<std::string, std::string>& flags);

/// The options that bear on the rows, as the lines of a [limits] section.
std::string describe(const Settings& settings);

}  // namespace sylver
