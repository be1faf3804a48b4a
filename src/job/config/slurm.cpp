#include "job/config/slurm.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "text/quantities.hpp"
#include "text/strings.hpp"

namespace sylver {
namespace {

std::string plain_word(const std::string& text) {
  if (text.empty() || std::any_of(text.begin(), text.end(), [](unsigned char c) { return c < ' '; })) {
    throw InputError(in_quotes(text) + " is empty or has a control character");
  }
  return text;
}

// SLURM's own forms, in which a bare number counts minutes, pass as they are.
std::string slurm_time(const std::string& text) {
  const bool is_slurm_form = !text.empty() && is_digit(text.front()) && is_digit(text.back()) &&
                             text.find_first_not_of("0123456789:-") == std::string::npos;
  return is_slurm_form
             ? text
             : std::to_string(std::chrono::ceil<std::chrono::minutes>(parse_duration(text)).count());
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

SlurmSettings read_slurm_settings(const Section* section) {
  SlurmSettings slurm;
  std::int64_t warning_seconds = 120;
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
      warning_seconds = std::clamp<std::int64_t>(parse_duration(text).count() / 1000, 1, 65'535);
    });
    read("partition",
         [&](const std::string& text) { slurm.common_options.push_back("--partition=" + plain_word(text)); });
    read("account",
         [&](const std::string& text) { slurm.common_options.push_back("--account=" + plain_word(text)); });
    read("time",
         [&](const std::string& text) { slurm.common_options.push_back("--time=" + slurm_time(text)); });
    read("cpus", [&](const std::string& text) {
      slurm.shard_options.push_back(fmt::format("--cpus-per-task={}", count(text, 1, 1024)));
    });
    read("memory", [&](const std::string& text) {
      slurm.shard_options.push_back(fmt::format("--mem={}M", (parse_bytes(text) + (1 << 20) - 1) >> 20));
    });
    for (const Item& item : section->items("options"))
      slurm.common_options.push_back(item.parse(sbatch_option));
  }
  slurm.shard_options.push_back(fmt::format("--signal=B:USR1@{}", warning_seconds));
  return slurm;
}

}  // namespace sylver
