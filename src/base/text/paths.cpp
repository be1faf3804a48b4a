#include "sylver/paths.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include <fmt/format.h>
#include <pwd.h>

#include "base/text/strings.hpp"
#include "sylver/error.hpp"

namespace sylver {
namespace {

std::string value_of_variable(const std::string& name) {
  const char* value = std::getenv(name.c_str());
  if (value != nullptr && *value != '\0') return value;
  throw InputError(fmt::format("the variable {} is not set (for a dollar sign, write $$)", name));
}

std::string home_of(const std::string& user) {
  if (user.empty()) return value_of_variable("HOME");
  if (const passwd* account = getpwnam(user.c_str())) return account->pw_dir;
  throw InputError(fmt::format("there is no user {} (for a name that starts with ~, write ./~)", user));
}

// wordexp() would also split words, take quotes away and match patterns.
std::string expanded(std::string_view rest) {
  std::string path;
  const auto take = [&](std::size_t length) {
    return std::string(std::exchange(rest, rest.substr(length)).substr(0, length));
  };
  if (rest.starts_with('~')) path = home_of(take(std::min(rest.find('/'), rest.size())).substr(1));
  while (!rest.empty()) {
    if (rest.starts_with("$$")) {
      path += take(2).front();
    } else if (rest.starts_with("${") && rest.find('}') != std::string_view::npos) {
      const std::string braced = take(rest.find('}') + 1);
      path += value_of_variable(braced.substr(2, braced.size() - 3));
    } else if (rest.starts_with('$') && rest.size() > 1 && is_name_character(rest[1]) && !is_digit(rest[1])) {
      const auto end = std::find_if_not(rest.begin() + 1, rest.end(), is_name_character);
      path += value_of_variable(take(end - rest.begin()).substr(1));
    } else {
      path += take(1);
    }
  }
  return path;
}

}  // namespace

std::filesystem::path read_path(std::string_view text) {
  try {
    return expanded(text);
  } catch (const InputError& error) {
    // It can only mean the file that has this very name, if there is one.
    if (std::error_code absent; std::filesystem::is_regular_file(text, absent)) return text;
    throw InputError(fmt::format("{}: {}", in_quotes(text), error.what()));
  }
}

}  // namespace sylver
