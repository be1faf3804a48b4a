#pragma once

#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

namespace sylver {

/// Hears of things that a user should know, such as a damaged checkpoint. It may be empty.
using Notice = std::function<void(std::string_view message)>;

/// Hears what a long call is doing and, where that is known, which share of it is done. Any thread may call
/// it.
using ProgressCallback = std::function<void(std::string_view activity, std::optional<double> share)>;

/// Bad usage or input. The message names the cause, and the file and line where there are any.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A file could not be written, or one that sylver wrote is damaged. The message names the file.
class FileError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The first of those, as on a full disk.
class FailedWrite : public FileError {
 public:
  using FileError::FileError;
};

/// No proof could be written. The message says what stands in the way.
class NotProved : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The caller's stop token was triggered.
class Stopped : public std::runtime_error {
 public:
  explicit Stopped(const std::string& message = "stopped before the end") : std::runtime_error(message) {}
};

}  // namespace sylver
