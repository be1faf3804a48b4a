#pragma once

#include <concepts>
#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

namespace sylver {

/// None, one or several files or folders.
class Paths : public std::vector<std::filesystem::path> {
 public:
  using vector::vector;
  Paths() = default;
  Paths(const std::convertible_to<std::optional<std::filesystem::path>> auto& one) {
    if (const std::optional<std::filesystem::path> path = one) push_back(*path);
  }
};

/// A path as a user writes it in a flag, a configuration or Python. `~`, `~NAME`, `$NAME` and `${NAME}` are
/// expanded as a shell would, and `$$` is a dollar sign. Throws InputError if a variable is unset or empty.
std::filesystem::path read_path(std::string_view text);

}  // namespace sylver
