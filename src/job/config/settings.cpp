#include "job/config/settings.hpp"

#include <array>

#include <fmt/format.h>

#include "search/solver.hpp"
#include "sylver/error.hpp"
#include "sylver/paths.hpp"
#include "text/quantities.hpp"
#include "text/strings.hpp"

namespace sylver {
namespace {

std::vector<std::string> moves_names() { return {"all", "least", "any", "none"}; }
std::vector<std::string> engine_names() { return {"auto", "reference", "sweep", "sieve"}; }

bool is_none(std::string_view value) { return lower_case(trimmed(value)) == "none"; }
bool parse_switch(std::string_view value) { return choose(value, {"false", "true"}, "truth value") == 1; }

constexpr std::array kOptions{
    Option{"moves", "all|least|any|none",
           "which winning moves to look for (default: all; any in explain, or where the gcd is above 2)",
           [](Settings& s, std::string_view value) {
             s.search.moves = static_cast<Moves>(choose(value, moves_names(), "value"));
           }},
    Option{"max_move", "N",
           "the largest move tried where there are infinitely many, or none (default: 100000)",
           [](Settings& s, std::string_view value) {
             s.search.max_move =
                 is_none(value) ? std::nullopt : std::optional(parse_integer(value, 1, kLargestNumber));
           }},
    Option{"time_limit", "TIME", "time for one search, or none (default: 1m; 1h in a job, 3s in play)",
           [](Settings& s, std::string_view value) {
             s.search.time_limit = is_none(value) ? std::nullopt : std::optional(parse_duration(value));
           }},
    Option{"memory", "SIZE", "memory for searches, such as 4G, or none (default: 80% of what is available)",
           [](Settings& s, std::string_view value) {
             s.resources.memory_bytes = is_none(value) ? UINT64_MAX : parse_bytes(value);
           }},
    Option{"scratch", "DIR", "a folder for data that does not fit in memory (default: a job's work folder)",
           [](Settings& s, std::string_view value) {
             if (value.empty()) throw InputError("name a folder");
             s.resources.scratch = s.will_search ? read_path(value) : value;
           }},
    Option{"disk", "SIZE",
           "the most disk space to use there, such as 500G, or 0 or none (default: half of what is free)",
           [](Settings& s, std::string_view value) {
             s.resources.disk_bytes = is_none(value)          ? UINT64_MAX / 2
                                      : trimmed(value) == "0" ? 0
                                                              : parse_bytes(value);
           }},
    Option{"threads", "N", "the number of threads (default: all available cores)",
           [](Settings& s, std::string_view value) {
             s.resources.threads = is_none(value)
                                       ? std::nullopt
                                       : std::optional(static_cast<int>(parse_integer(value, 1, 1024)));
           }},
    Option{"nim", "", "nim values of finite positions too, at some 30 times the memory",
           [](Settings& s, std::string_view value) { s.search.nim = parse_switch(value); }},
    Option{"engine", "auto|reference|sweep|sieve", "keep to one method, to check another (default: auto)",
           [](Settings& s, std::string_view value) {
             s.search.engine = static_cast<Engine>(choose(value, engine_names(), "engine"));
           }},
    Option{"no_theorems", "", "prove everything by search alone",
           [](Settings& s, std::string_view value) { s.search.theorems = !parse_switch(value); }},
    Option{"assume", "", "also say what would follow from the claims in the store of facts",
           [](Settings& s, std::string_view value) { s.assume = parse_switch(value); }},
    Option{"portable", "", "keep to the instructions that every processor has",
           [](Settings& s, std::string_view value) { s.search.portable = parse_switch(value); }},
    Option{"strict", "", "exit with status 1 if any row is unknown or cut short",
           [](Settings& s, std::string_view value) { s.strict = parse_switch(value); }},
};

}  // namespace

std::span<const Option> search_options() { return kOptions; }

std::string flag_of(std::string_view key) { return replace_all(key, "_", "-"); }

void apply_flags(Settings& settings, const std::map<std::string, std::string>& flags) {
  std::vector<std::string> keys;
  keys.reserve(kOptions.size());
  for (const Option& option : kOptions) keys.emplace_back(option.key);
  for (const auto& [key, value] : flags) {
    try {
      kOptions.at(choose(key, keys, "option")).apply(settings, value);
    } catch (const InputError& error) {
      throw InputError(fmt::format("--{}: {}", flag_of(key), error.what()));
    }
  }
}

std::string describe(const Settings& settings) {
  const SearchOptions& search = settings.search;
  const std::uint64_t memory = resolved(settings.resources).memory_bytes.value();
  std::string text;
  if (search.moves)
    text += fmt::format("moves = \"{}\"\n", moves_names().at(static_cast<std::size_t>(*search.moves)));
  text += fmt::format("max_move = {}\n", search.max_move ? std::to_string(*search.max_move) : "\"none\"");
  text += fmt::format("time_limit = \"{}\"\n",
                      search.time_limit
                          ? fmt::format("{}s", static_cast<double>(search.time_limit->count()) / 1000)
                          : "none");
  text += fmt::format("memory = \"{}\"\n", memory == UINT64_MAX ? "none" : fmt::format("{}K", memory >> 10));
  text += fmt::format("engine = \"{}\"\n", engine_names().at(static_cast<std::size_t>(search.engine)));
  return text + fmt::format("no_theorems = {}\n", !search.theorems);
}

}  // namespace sylver
