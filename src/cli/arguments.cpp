#include <array>

#include <boost/program_options.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/text/strings.hpp"
#include "cli/command.hpp"
#include "sylver/error.hpp"

namespace sylver {
namespace {

bool names_paths(std::string_view usage) {
  return std::ranges::any_of(std::array{"FILE", "DIR", "PROOF", "CONFIG", "RESULT", ".h5", ".svg"},
                             [&](const char* name) { return usage.find(name) != std::string_view::npos; });
}

template <class Target>
void add_flags(std::vector<Flag>& flags, std::span<const Option<Target>> options,
               const std::vector<std::string_view>& keys, const Target& defaults) {
  for (const Option<Target>& option : options) {
    if (!keys.empty() && std::ranges::count(keys, option.key) == 0) continue;
    const std::string by_default = option.show != nullptr ? " (default: " + option.show(defaults) + ")" : "";
    flags.push_back({flag_of(option.key), std::string(option.value_name), option.help + by_default,
                     option.repeats, true});
  }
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
bool Arguments::names_file() const {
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
  const std::string text = fmt::format("{}", fmt::join(operands, " "));
  if (Family::is_written_in(text))
    throw InputError(in_quotes(text) +
                     " is a family in n, which only solve and prove take; give one position");
  return Position::parse(text);
}

std::optional<Family> Arguments::family() const {
  const std::string text = fmt::format("{}", fmt::join(operands, " "));
  return Family::is_written_in(text) ? std::optional(Family::parse(text)) : std::nullopt;
}

Settings Arguments::settings(Settings defaults) const {
  apply_flags(defaults, {options.begin(), options.end()});
  return defaults;
}

ExportOptions Arguments::export_options() const {
  const ExportOptions usual;
  return {value("format").value_or(usual.format), value("layout").value_or(usual.layout), value("caption"),
          value("latex-caption"), value("label")};
}

JobOptions Arguments::job_options() const {
  expect_operands({"CONFIG"});
  JobOptions job;
  for (const auto& [key, value] : options) job.set(key, value);
  return job;
}

std::vector<Flag> with_search_flags(std::vector<Flag> flags, const std::vector<std::string_view>& keys,
                                    const Settings& defaults) {
  add_flags(flags, search_options(), keys, defaults);
  return flags;
}

std::vector<Flag> with_job_flags(std::vector<Flag> flags, std::vector<std::string_view> more_keys) {
  more_keys.insert(more_keys.end(), {"output", "overwrite", "reuse", "facts"});
  add_flags(flags, sylver::job_options(), more_keys, JobOptions());
  return with_search_flags(std::move(flags), {}, defaults_of_job());
}

Flag facts_flag() {
  std::vector<Flag> flags;
  add_flags(flags, sylver::job_options(), {"facts"}, JobOptions());
  flags.front().is_option = false;
  return flags.front();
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
  // A switch that is an option may have a value, as in --nim=false, which overrides a configuration.
  std::vector<std::string> others;
  for (const std::string& word : words) {
    const std::size_t sign = word.find('=');
    const std::string name = word.substr(0, sign);
    const auto is_this_switch = [&](const Flag& flag) {
      return flag.is_option && flag.value_name.empty() && "--" + flag.name == name;
    };
    if (sign == std::string::npos || std::ranges::none_of(command.flags, is_this_switch)) {
      others.push_back(word);
    } else if (choose(word.substr(sign + 1), {"false", "true"}, "truth value") == 1) {
      others.push_back(name);
    } else {
      arguments.options.emplace_back(replace_all(name.substr(2), "-", "_"), "false");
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
            names_paths(command.operands) && (command.operands.find("POSITION") == std::string::npos ||
                                              text.ends_with(".h5") || text.find('/') != std::string::npos);
        arguments.operands.push_back(is_path ? read_path(text).string() : text);
        continue;
      }
      const Flag& flag = *std::ranges::find(command.flags, option.string_key, &Flag::name);
      if (arguments.has(option.string_key) && !flag.repeats)
        throw InputError(fmt::format("--{} is given twice", option.string_key));
      if (std::ranges::count(names, text) > 0)
        throw InputError(fmt::format("--{} needs a value", option.string_key));
      if (flag.is_option)
        arguments.options.emplace_back(replace_all(flag.name, "-", "_"),
                                       flag.value_name.empty() ? "true" : text);
      const bool is_path = names_paths(flag.value_name) && !flag.is_option;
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
