#include "job/config/slurm.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "base/text/quantities.hpp"
#include "base/text/strings.hpp"

namespace sylver {
namespace {

std::string plain_word(const std::string& text) {
  if (text.empty() || std::any_of(text.begin(), text.end(), [](unsigned char c) { return c < ' '; })) {
    throw InputError(in_quotes(text) + " is empty or has a control character");
  }
  return text;
}

bool is_unlimited(const std::string& text) {
  return lower_case(text) == "unlimited" || lower_case(text) == "infinite" || text == "-1";
}

// SLURM's own forms pass as they are.
std::string slurm_time(const std::string& text) {
  if (is_unlimited(text) || lower_case(text) == "none") return "UNLIMITED";
  const bool is_slurm_form = !text.empty() && is_digit(text.front()) && is_digit(text.back()) &&
                             text.find_first_not_of("0123456789:-") == std::string::npos;
  return is_slurm_form
             ? text
             : std::to_string(std::chrono::ceil<std::chrono::minutes>(parse_duration(text)).count());
}

// To SLURM, 0 is all the memory of a node.
std::string slurm_memory(const std::string& text) {
  constexpr std::uint64_t kMebibyte = 1 << 20;
  return trimmed(text) == "0" ? "0" : fmt::format("{}M", (parse_bytes(text) + kMebibyte - 1) / kMebibyte);
}

// A word that is no option would be taken for the script, and --wrap would run its value in a shell.
std::string sbatch_option(const std::string& text) {
  if (!text.starts_with("--") || text == "--" || text.starts_with("--wr")) {
    throw InputError(in_quotes(text) +
                     " cannot be passed to sbatch; write each option as one word, like \"--qos=long\"");
  }
  return plain_word(text);
}

}  // namespace

// The forms are M, M:S, H:M:S, D-H, D-H:M and D-H:M:S. SLURM rounds up to minutes.
std::optional<std::chrono::seconds> parse_slurm_time(const std::string& text) {
  if (is_unlimited(text)) return std::nullopt;
  const std::vector<std::string> days = split(text, '-');
  const std::vector<std::string> clock = split(days.back(), ':');
  if (days.size() > 2 || clock.size() > 3)
    throw InputError(in_quotes(text) + " is no time limit of SLURM, such as 90 or 1-12:00:00");
  const auto number = [](const std::string& part) { return parse_integer(part, 0, INT32_MAX); };
  std::chrono::seconds time = std::chrono::days(days.size() == 2 ? number(days.front()) : 0);
  std::chrono::seconds unit =
      days.size() == 2 || clock.size() == 3 ? std::chrono::hours(1) : std::chrono::minutes(1);
  for (const std::string& part : clock) time += number(part) * std::exchange(unit, unit / 60);
  if (time.count() == 0) return std::nullopt;
  return std::chrono::ceil<std::chrono::minutes>(time);
}

std::optional<std::uint64_t> memory_in_sbatch_option(const std::string& option) {
  const std::string size = split(option, '=').back();
  if (!option.starts_with("--mem=") || size.empty() || size.front() == '0') return std::nullopt;
  return parse_bytes(is_digit(size.back()) ? size + "M" : size);
}

void check_warning(const SlurmSettings& slurm) {
  // So says the manual of sbatch, under --signal.
  constexpr std::chrono::seconds kEarliestBy{60};
  if (!slurm.time || *slurm.time > slurm.warning + kEarliestBy) return;
  throw InputError(
      fmt::format("[slurm]: the time limit of {} is no longer than the warning of {} before it, and the "
                  "minute by which SLURM "
                  "may warn early. Every shard could be stopped as it starts; raise time, or lower warning",
                  format_duration(*slurm.time), format_duration(slurm.warning)));
}

SlurmSettings read_slurm_settings(const Section* section) {
  SlurmSettings slurm;
  if (section != nullptr) {
    section->allow_only({"shards", "partition", "account", "time", "cpus", "memory", "throttle",
                         "max_requeues", "warning", "options"});
    const auto read = [&](const char* key, auto&& use) {
      if (const std::optional<Item> item = section->item(key, Item::Type::integer)) item->parse(use);
    };
    const auto count = [](const std::string& text, int least, int most) {
      return static_cast<int>(parse_integer(text, least, most));
    };
    read("shards", [&](const std::string& text) { slurm.shards = count(text, 1, kMostShards); });
    read("throttle", [&](const std::string& text) { slurm.throttle = count(text, 1, kMostShards); });
    read("max_requeues", [&](const std::string& text) { slurm.max_requeues = count(text, 0, 10'000); });
    read("warning", [&](const std::string& text) {
      slurm.warning =
          std::chrono::seconds(std::clamp<std::int64_t>(parse_duration(text).count() / 1000, 1, 65'535));
    });
    read("partition",
         [&](const std::string& text) { slurm.common_options.push_back("--partition=" + plain_word(text)); });
    read("account",
         [&](const std::string& text) { slurm.common_options.push_back("--account=" + plain_word(text)); });
    read("time", [&](const std::string& text) {
      slurm.common_options.push_back("--time=" + slurm_time(text));
      slurm.time = parse_slurm_time(slurm_time(text));
    });
    read("cpus", [&](const std::string& text) {
      slurm.cpus = count(text, 1, 1024);
      slurm.shard_options.push_back(fmt::format("--cpus-per-task={}", *slurm.cpus));
    });
    read("memory", [&](const std::string& text) {
      slurm.shard_options.push_back("--mem=" + slurm_memory(text));
      if (trimmed(text) != "0") slurm.memory_bytes = parse_bytes(text);
    });
    for (const Item& item : section->items("options")) {
      slurm.common_options.push_back(item.parse(sbatch_option));
      if (item.text.starts_with("--time="))
        slurm.time =
            item.parse([](const std::string& text) { return parse_slurm_time(split(text, '=').back()); });
    }
  }
  slurm.shard_options.push_back(fmt::format("--signal=B:USR1@{}", slurm.warning.count()));
  return slurm;
}

}  // namespace sylver
