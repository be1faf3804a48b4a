#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "sylver/error.hpp"

namespace sylver {

/// An InputError that already names its file and line.
class LocatedError : public InputError {
 public:
  LocatedError(std::string_view file, std::size_t line, std::string_view cause);
};

/// Runs `action`, and gives any InputError that it throws a file and a line, unless it has them.
template <class Action>
auto at_line(std::string_view file, std::size_t line, Action&& action) {
  try {
    return action();
  } catch (const LocatedError&) {
    throw;
  } catch (const InputError& error) {
    throw LocatedError(file, line, error.what());
  }
}

/// A file that a user wrote, as UTF-8 with plain line ends and no byte-order mark.
struct TextFile {
  std::string name;
  std::string text;

  /// "-" is standard input. Throws InputError for a missing file, another encoding or an overlong line.
  static TextFile read(const std::filesystem::path& path);

  /// Line n of the file is element n - 1.
  std::vector<std::string_view> lines() const;
};

}  // namespace sylver
