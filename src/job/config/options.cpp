#include "job/config/options.hpp"

#include <array>

#include <fmt/format.h>

#include "base/text/quantities.hpp"
#include "base/text/strings.hpp"
#include "job/config/slurm.hpp"
#include "search/resources.hpp"

namespace sylver {
namespace {

std::vector<std::string> moves_names() { return {"all", "least", "any", "none"}; }
std::vector<std::string> engine_names() { return {"auto", "reference", "sweep", "sieve"}; }

bool is_none(std::string_view value) { return lower_case(trimmed(value)) == "none"; }
bool parse_switch(std::string_view value) { return choose(value, {"false", "true"}, "truth value") == 1; }

// "90s", "10m" or "1h".
std::string shown(std::chrono::milliseconds time) {
  using namespace std::chrono_literals;
  if (time % 1h == 0s) return fmt::format("{}h", time / 1h);
  return time % 1min == 0s ? fmt::format("{}m", time / 1min) : fmt::format("{}s", time / 1.0s);
}

constexpr std::array kSearchOptions{
    SearchOption{"moves", "all|least|any|none", "which winning moves to look for",
                 [](Settings& s, std::string_view value) {
                   s.search.moves = static_cast<Moves>(choose(value, moves_names(), "value"));
                 },
                 [](const Settings& s) {
                   return s.search.moves ? moves_names().at(static_cast<std::size_t>(*s.search.moves))
                                         : "all, but any where the gcd is above 2";
                 }},
    SearchOption{
        "max_move", "N", "the largest move tried where there are infinitely many, or none",
        [](Settings& s, std::string_view value) {
          s.search.max_move =
              is_none(value) ? std::nullopt : std::optional(parse_integer(value, 1, kLargestNumber));
        },
        [](const Settings& s) { return s.search.max_move ? std::to_string(*s.search.max_move) : "none"; }},
    SearchOption{
        "time_limit", "TIME", "time for one search, or none",
        [](Settings& s, std::string_view value) {
          s.search.time_limit = is_none(value) ? std::nullopt : std::optional(parse_duration(value));
        },
        [](const Settings& s) { return s.search.time_limit ? shown(*s.search.time_limit) : "none"; }},
    SearchOption{
        "memory", "SIZE", "memory for searches, such as 4G, or none",
        [](Settings& s, std::string_view value) {
          s.resources.memory_bytes = is_none(value) ? UINT64_MAX : parse_bytes(value);
        },
        [](const Settings&) { return fmt::format("{}% of what is available", kPercentForSearches); }},
    SearchOption{"scratch", "DIR", "a folder for data that does not fit in memory",
                 [](Settings& s, std::string_view value) {
                   if (value.empty()) throw InputError("name a folder");
                   s.resources.scratch = s.will_search ? read_path(value) : value;
                 },
                 [](const Settings&) { return std::string("a job's work folder, and otherwise none"); }},
    SearchOption{"disk", "SIZE", "the most disk space to use there, such as 500G, or 0 or none",
                 [](Settings& s, std::string_view value) {
                   s.resources.disk_bytes = is_none(value)          ? UINT64_MAX / 2
                                            : trimmed(value) == "0" ? 0
                                                                    : parse_bytes(value);
                 },
                 [](const Settings&) { return std::string("half of what is free"); }},
    SearchOption{"threads", "N", "the number of threads",
                 [](Settings& s, std::string_view value) {
                   constexpr int kMostThreads = 1024;
                   s.resources.threads =
                       is_none(value)
                           ? std::nullopt
                           : std::optional(static_cast<int>(parse_integer(value, 1, kMostThreads)));
                 },
                 [](const Settings&) { return std::string("all available cores"); }},
    SearchOption{"nim", "", "nim values of finite positions too, at some 30 times the memory",
                 [](Settings& s, std::string_view value) { s.search.nim = parse_switch(value); }},
    SearchOption{
        "engine", "auto|reference|sweep|sieve", "keep to one method, to check another",
        [](Settings& s, std::string_view value) {
          s.search.engine = static_cast<Engine>(choose(value, engine_names(), "engine"));
        },
        [](const Settings& s) { return engine_names().at(static_cast<std::size_t>(s.search.engine)); }},
    SearchOption{"no_theorems", "", "prove everything by search alone",
                 [](Settings& s, std::string_view value) { s.search.theorems = !parse_switch(value); }},
    SearchOption{"assume", "", "also say what would follow from the claims in the store of facts",
                 [](Settings& s, std::string_view value) { s.assume = parse_switch(value); }},
    SearchOption{"portable", "", "keep to the instructions that every processor has",
                 [](Settings& s, std::string_view value) { s.search.portable = parse_switch(value); }},
    SearchOption{"strict", "", "exit with status 1 if any row is unknown or cut short",
                 [](Settings& s, std::string_view value) { s.strict = parse_switch(value); }},
};

Shard parse_shard(std::string_view text) {
  const std::vector<std::string> parts = split(text, '/');
  if (parts.size() != 2) throw InputError(in_quotes(text) + " is not of the form I/N, such as 0/8");
  return {static_cast<int>(parse_integer(parts[0], 0, kMostShards)),
          static_cast<int>(parse_integer(parts[1], 1, kMostShards))};
}

constexpr std::array kJobOptions{
    JobOption{"output", "FILE", "the result file",
              [](JobOptions& job, std::string_view value) { job.output = read_path(value); },
              [](const JobOptions&) { return std::string("the configuration's, or results/NAME.h5"); }},
    JobOption{"shard", "I/N", "do only part I of N, counting from 0; then use merge",
              [](JobOptions& job, std::string_view value) { job.shard = parse_shard(value); }},
    JobOption{"stop_after", "TIME", "save and exit with status 75 after this time, such as 8h",
              [](JobOptions& job, std::string_view value) { job.stop_after = parse_duration(value); }},
    JobOption{"save_every", "TIME", "the time between checkpoints, or more if they are slow",
              [](JobOptions& job, std::string_view value) { job.save_every = parse_duration(value); },
              [](const JobOptions& job) { return shown(job.save_every); }},
    JobOption{"overwrite", "", "replace another job's files, or compute this one afresh",
              [](JobOptions& job, std::string_view value) { job.overwrite = parse_switch(value); }},
    JobOption{"reuse", "OLD.h5", "take over the rows of an earlier result or a stopped job",
              [](JobOptions& job, std::string_view value) { job.reuse.push_back(read_path(value)); }, nullptr,
              true},
    JobOption{"facts", "DIR",
              "read this store of facts; the last one given takes new facts, and is made if need be",
              [](JobOptions& job, std::string_view value) { job.facts.push_back(read_path(value)); }, nullptr,
              true},
};

template <class Target>
const Option<Target>* find_option(std::span<const Option<Target>> options, std::string_view key) {
  const auto found = std::ranges::find(options, key, &Option<Target>::key);
  return found == options.end() ? nullptr : &*found;
}

const SearchOption& search_option(std::string_view key) {
  std::vector<std::string> keys;
  for (const SearchOption& option : kSearchOptions) keys.emplace_back(option.key);
  return kSearchOptions.at(choose(key, keys, "option"));
}

void naming(const std::string& name, const std::function<void()>& read) {
  try {
    read();
  } catch (const InputError& error) {
    throw InputError(name + ": " + error.what());
  }
}

}  // namespace

Settings defaults_of_job() { return {.search = {.time_limit = std::chrono::hours(1)}}; }

std::span<const SearchOption> search_options() { return kSearchOptions; }
std::span<const JobOption> job_options() { return kJobOptions; }

std::string_view value_name_of(std::string_view key) {
  if (const SearchOption* option = find_option(search_options(), key)) return option->value_name;
  const JobOption* option = find_option(job_options(), key);
  return option != nullptr ? option->value_name : "";
}

std::string flag_of(std::string_view key) { return replace_all(key, "_", "-"); }

void apply_flags(Settings& settings, const std::map<std::string, std::string>& flags) {
  for (const auto& [key, value] : flags)
    naming("--" + flag_of(key),
           [&, &key = key, &value = value] { search_option(key).apply(settings, value); });
}

void Request::set(const std::string& key, const std::string& value) {
  if (key == "assume" || key == "strict")
    throw InputError(key + " is an option of a job, and not of one search");
  const SearchOption& option = search_option(key);
  Settings settings{search, resources};
  naming(key, [&] { option.apply(settings, value); });
  search = settings.search;
  resources = settings.resources;
}

void JobOptions::set(const std::string& key, const std::string& value) {
  if (const JobOption* option = find_option(job_options(), key))
    return naming("--" + flag_of(key), [&] { option->apply(*this, value); });
  settings[search_option(key).key] = value;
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
