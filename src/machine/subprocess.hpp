#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace sylver {

struct ProgramResult {
  /// Absent if the program was ended by a signal, or given up.
  std::optional<int> status;
  std::string out;
  std::string error;
};

/// The program `name` in the folder of the running one, or else just the name, to be sought on the PATH.
std::filesystem::path sibling_program(const std::string& name);

/// Runs a program, with no shell between. It is ended once `gives_up`, which is asked ten times a second.
/// Throws std::system_error if it cannot be started.
ProgramResult run_subprocess(std::vector<std::string> words, const std::function<bool()>& gives_up);

}  // namespace sylver
