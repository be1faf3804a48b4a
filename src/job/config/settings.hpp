// The search options. Each is declared once, and is both a flag (--max-move) and a key (max_move).
#pragma once

#include <map>
#include <span>
#include <string>

#include "sylver/solve.hpp"

namespace sylver {

struct Settings {
  SearchOptions search;
  Resources resources{};
  bool strict = false;
  bool assume = false;
  /// Off for a command that searches nothing. The variable in a `scratch` such as "$SLURM_TMPDIR" may be set
  /// only where the search runs.
  bool will_search = true;
};

struct Option {
  const char* key;
  /// Empty for a switch, whose value in a configuration is true or false.
  std::string_view value_name;
  const char* help;
  /// Throws InputError.
  void (*apply)(Settings& settings, std::string_view value);
};

std::span<const Option> search_options();

/// "max-move" for "max_move".
std::string flag_of(std::string_view key);

/// Applies values by their keys. Errors name the flag.
void apply_flags(Settings& settings, const std::map<std::string, std::string>& flags);

/// The options that bear on the rows, as the lines of a [limits] section.
std::string describe(const Settings& settings);

}  // namespace sylver
