#include <array>

#include <boost/program_options.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/command.hpp"
#include "sylver/error.hpp"
#include "text/strings.hpp"

namespace sylver {
namespace {

bool names_paths(std::string_view usage) {
  return std::ranges::any_of(std::array{"FILE", "DIR", "PROOF", "CONFIG", "RESULT", ".h5", ".svg"},
                             [&](const char* name) { return usage.find(name) != std::string_view::npos; });
}

}  // namespace

std::optional<std::string> Arguments::value(std::string_view flag) const {
  const auto found = flags.find(flag);
  return found == flags.end() ? std::nullopt : std::optional(found->second);
}

std::vector<std::string> Arguments::values(std::string_view flag) const {
  std::vector<std::string> all;
  for (auto [entry, end] = flags.equal_range(flag); entry != end; ++entry) all.push_back(entry->second);
  return all;
}

Paths Arguments::paths(std::string_view flag) const {
  const std::vector<std::string> names = values(flag);
  return {names.begin(), names.end()};
}

const std::string& Arguments::required(std::string_view flag) const {
  if (!has(flag)) throw InputError(fmt::format("--{} is missing", flag));
  return flags.find(flag)->second;
}

void Arguments::expect_operands(const std::vector<std::string>& names) const {
  if (operands.size() < names.size())
    throw InputError(names[operands.size()] + " is missing; --help shows the usage");
  if (operands.size() > names.size())
    throw InputError("unexpected argument " + in_quotes(operands[names.size()]));
}

// A file may happen to be named 16, which is still a position.
bool Arguments::names_result() const {
  if (operands.size() != 1) return false;
  const std::string& word = operands.front();
  std::error_code absent;
  const bool is_like_file =
      std::ranges::any_of(word, is_letter) && std::filesystem::is_regular_file(word, absent);
  return has("table") || is_like_file || word.ends_with(".h5");
}

Position Arguments::position() const {
  if (operands.empty())
    throw InputError("the position is missing; give one such as 9 11, or {} for the empty one");
  return Position::parse(fmt::format("{}", fmt::join(operands, " ")));
}

std::map<std::string, std::string> Arguments::setting_flags() const {
  std::map<std::string, std::string> given;
  for (const Option& option : search_options()) {
    if (const auto text = value(flag_of(option.key)))
      given[option.key] = option.value_name.empty() ? "true" : *text;
    if (std::ranges::count(switched_off, flag_of(option.key)) > 0) given[option.key] = "false";
  }
  return given;
}

Settings Arguments::settings(Settings defaults) const {
  apply_flags(defaults, setting_flags());
  return defaults;
}

std::vector<Flag> with_search_flags(std::vector<Flag> flags) {
  std::vector<std::string_view> keys;
  for (const Option& option : search_options()) keys.emplace_back(option.key);
  return with_search_flags(std::move(flags), keys);
}

std::vector<Flag> with_search_flags(std::vector<Flag> flags, const std::vector<std::string_view>& keys) {
  for (const Option& option : search_options()) {
    if (std::find(keys.begin(), keys.end(), option.key) != keys.end())
      flags.push_back({flag_of(option.key), std::string(option.value_name), option.help});
  }
  return flags;
}

Arguments parse_arguments(const Command& command, const std::vector<std::string>& words) {
  namespace po = boost::program_options;
  po::options_description description;
  std::vector<std::string> names;
  for (const Flag& flag : command.flags) {
    names.push_back("--" + flag.name);
    if (flag.value_name.empty()) {
      description.add_options()(flag.name.c_str(), "");
    } else {
      description.add_options()(flag.name.c_str(), po::value<std::string>(), "");
    }
  }
  // No short flags, so -3 is an operand; and no abbreviations, which a later flag could make ambiguous.
  using namespace po::command_line_style;
  Arguments arguments;
  // A switch of the search may have a value, as in --nim=false, which overrides a configuration.
  std::vector<std::string> others;
  for (const std::string& word : words) {
    const std::size_t sign = word.find('=');
    const std::string name = word.substr(0, sign);
    const auto is_this_switch = [&](const Option& option) {
      return option.value_name.empty() && "--" + flag_of(option.key) == name;
    };
    if (sign == std::string::npos || std::ranges::count(names, name) == 0 ||
        std::ranges::none_of(search_options(), is_this_switch)) {
      others.push_back(word);
    } else if (choose(word.substr(sign + 1), {"false", "true"}, "truth value") == 1) {
      others.push_back(name);
    } else {
      arguments.switched_off.push_back(name.substr(2));
    }
  }
  try {
    const po::parsed_options parsed = po::command_line_parser(others)
                                          .options(description)
                                          .style(allow_long | long_allow_adjacent | long_allow_next)
                                          .run();
    for (const po::option& option : parsed.options) {
      const std::string text = option.value.empty() ? "" : option.value.front();
      if (option.string_key.empty()) {
        // A position may be written between the dollar signs of LaTeX.
        const bool is_path =
            names_paths(command.operands) &&
            (command.operands.find("POSITION") == std::string::npos || text.ends_with(".h5"));
        arguments.operands.push_back(is_path ? read_path(text).string() : text);
        continue;
      }
      const Flag& flag = *std::ranges::find(command.flags, option.string_key, &Flag::name);
      if (arguments.has(option.string_key) && !flag.repeats)
        throw InputError(fmt::format("--{} is given twice", option.string_key));
      if (std::ranges::count(names, text) > 0)
        throw InputError(fmt::format("--{} needs a value", option.string_key));
      // A search option reads its own value.
      const bool is_path = names_paths(flag.value_name) && flag.name != "scratch";
      arguments.flags.emplace(option.string_key, is_path ? read_path(text).string() : text);
    }
  } catch (const po::unknown_option& error) {
    const std::string flag = error.get_option_name().substr(0, error.get_option_name().find('='));
    throw InputError(
        fmt::format("{} has no flag {}; {}", command.name, in_quotes(flag), suggestion(flag, names)));
  } catch (const po::error& error) {
    throw InputError(error.what());
  }
  return arguments;
}

}  // namespace sylver
