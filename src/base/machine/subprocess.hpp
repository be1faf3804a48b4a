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

/// For a process that is not one of our programs: where they are.
void set_program_folder(const std::filesystem::path& folder);

/// The program `name` in that folder or the running program's, or else just the name, to be sought on the
/// PATH.
std::filesystem::path sibling_program(const std::string& name);

/// Runs a program, with no shell between. Ten times a second, and whenever it writes, `gives_up` is shown the
/// output so far, and may take some away. The program is ended once that returns true. Throws
/// std::system_error if it cannot be started.
ProgramResult run_subprocess(std::vector<std::string> words,
                             const std::function<bool(ProgramResult& so_far)>& gives_up);

/// Runs `work` in a copy of this process, which has only the calling thread and ends without its exit
/// handlers. Returns the message of what `work` threw, if anything. Throws std::system_error if there can be
/// no copy.
std::optional<std::string> failure_in_child(const std::function<void()>& work);

}  // namespace sylver
