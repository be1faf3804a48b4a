#include "job/store/scratch_folders.hpp"

#include <array>
#include <csignal>
#include <random>

#include <fmt/format.h>
#include <unistd.h>

#include "text/strings.hpp"

namespace sylver {
namespace {

std::string host_name() {
  std::array<char, 256> name{};
  gethostname(name.data(), name.size() - 1);
  return name.data();
}

bool is_abandoned(const std::filesystem::directory_entry& scratch) {
  const std::vector<std::string> parts = split(scratch.path().filename().string(), '@');
  if (parts.size() == 1) return true;  // Release 1.1 named no owner.
  if (parts.size() == 4 && parts[1] == host_name() && kill(std::atoi(parts[2].c_str()), 0) != 0 &&
      errno == ESRCH)
    return true;
  std::error_code error;
  const auto last_write = scratch.last_write_time(error);
  return !error && std::filesystem::file_time_type::clock::now() - last_write > std::chrono::weeks(1);
}

}  // namespace

bool names_a_role(std::string_view name, std::string_view prefix) {
  if (!name.starts_with(prefix)) return false;
  std::string role(name.substr(prefix.size()));
  std::erase_if(role, is_digit);
  return role == "whole" || role == "merge" || role == "shard--of-";
}

std::string new_scratch_name(std::string_view role) {
  return fmt::format("scratch-{}@{}@{}@{:08x}", role, host_name(), getpid(), std::random_device()());
}

bool clear_abandoned_scratch(const std::filesystem::path& folder) {
  bool any_remains = false;
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
    if (!names_a_role(split(entry.path().filename().string(), '@').front(), "scratch-")) continue;
    std::error_code ignored;
    if (is_abandoned(entry)) {
      std::filesystem::remove_all(entry.path(), ignored);
    } else {
      any_remains = true;
    }
  }
  return any_remains || error;
}

}  // namespace sylver
