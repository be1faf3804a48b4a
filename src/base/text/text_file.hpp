#pragma once

#include <filesystem>
#include <string>
#include <string_view>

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
  /// `expected` says what the file should be, such as "a configuration in TOML".
  static TextFile read(const std::filesystem::path& path, std::string_view expected);
};

/// Goes through the lines of a text. A copy remembers a place.
class LineCursor {
 public:
  explicit LineCursor(std::string_view text) : rest_(text) {}

  /// Moves to the next line, and returns whether there is one.
  bool next();
  std::string_view line() const { return line_; }
  /// From 1.
  std::size_t number() const { return number_; }

 private:
  std::string_view rest_;
  std::string_view line_;
  std::size_t number_ = 0;
};

}  // namespace sylver
