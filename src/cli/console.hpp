#pragma once

#include <istream>
#include <mutex>
#include <ostream>
#include <utility>

#include "sylver/error.hpp"

namespace sylver {

/// Data goes to `out`; progress and messages go to `error`. Any thread may call the functions.
class Console {
 public:
  Console(std::istream& its_in, std::ostream& its_out, std::ostream& its_error, bool is_terminal = false)
      : in(its_in), out(its_out), error(its_error), error_is_terminal(is_terminal) {}

  /// A message on a line that stays.
  void say(std::string_view message) const { write(error, "sylver: " + std::string(message) + "\n"); }
  Notice notice() const {
    return [this](std::string_view message) { say(message); };
  }
  /// Writes in place of the bar of progress, if one is showing. With `is_bar`, the text is the new one.
  void write(std::ostream& stream, std::string_view text, bool is_bar = false) const {
    const std::lock_guard lock(mutex_);
    if (std::exchange(has_bar_, is_bar)) error << "\r\033[K" << std::flush;
    stream << text << std::flush;
  }

  std::istream& in;
  std::ostream& out;
  std::ostream& error;
  bool error_is_terminal;

 private:
  mutable std::mutex mutex_;
  mutable bool has_bar_ = false;
};

}  // namespace sylver
