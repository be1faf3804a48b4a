#include "base/text/quantities.hpp"

#include <charconv>
#include <cmath>
#include <map>
#include <optional>

#include <fmt/format.h>

#include "base/text/strings.hpp"
#include "sylver/error.hpp"

namespace sylver {
namespace {

using Units = std::map<std::string, double, std::less<>>;

// Adds up terms such as "1h" and "30m".
std::optional<double> sum_of_terms(std::string_view text, const Units& units) {
  if (text.empty()) return std::nullopt;
  double sum = 0;
  for (bool first = true; !text.empty(); first = false) {
    double amount = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), amount, std::chars_format::fixed);
    if (error != std::errc() || !is_digit(text.front())) return std::nullopt;
    text = trimmed(text.substr(end - text.begin()));
    std::size_t length = 0;
    while (length < text.size() && is_letter(text[length])) ++length;
    const auto unit = units.find(text.substr(0, length));
    if (unit == units.end() || (length == 0 && (!first || !text.empty()))) return std::nullopt;
    sum += amount * unit->second;
    text = trimmed(text.substr(length));
  }
  return sum;
}

std::string normalised(std::string_view text) { return lower_case(trimmed(with_plain_spaces(text))); }

}  // namespace

std::int64_t parse_integer(std::string_view text, std::int64_t least, std::int64_t most) {
  const std::string digits = replace_all(normalised(text), "_", "");
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
  if (error != std::errc() || end != digits.data() + digits.size() || number < least || number > most) {
    if (least <= INT64_MIN + 1) throw InputError(in_quotes(text) + " is not a whole number");
    throw InputError(fmt::format("{} is not a whole number from {} to {}", in_quotes(text), least, most));
  }
  return number;
}

std::chrono::milliseconds parse_duration(std::string_view text) {
  static const Units kSeconds{{"", 1},   {"ms", 1e-3}, {"s", 1},    {"sec", 1},
                              {"m", 60}, {"min", 60},  {"h", 3600}, {"d", 86400}};
  constexpr double kLongest = 10 * 366 * 86400.0;
  std::string terms = normalised(text);
  if (const std::vector<std::string> clock = split(terms, ':'); clock.size() == 3) {
    terms = fmt::format("{}h{}m{}s", replace_all(clock[0], "-", "d"), clock[1], clock[2]);
  }
  const std::optional<double> seconds = sum_of_terms(terms, kSeconds);
  if (!seconds || *seconds > kLongest) {
    throw InputError(fmt::format("{} is not a time such as 90s, 10m, 8h or 12:00:00, of ten years at most",
                                 in_quotes(text)));
  }
  return std::chrono::milliseconds(std::llround(*seconds * 1000));
}

std::uint64_t parse_bytes(std::string_view text) {
  Units units;
  double scale = 1;
  for (const std::string prefix : {"k", "m", "g", "t"}) {
    scale *= 1024;
    for (const char* suffix : {"", "b", "ib"}) units[prefix + suffix] = scale;
  }
  const std::optional<double> bytes = sum_of_terms(normalised(text), units);
  if (!bytes || *bytes < 1 || *bytes > 1024 * scale) {
    throw InputError(
        fmt::format("{} is not a size with a unit, such as 512M or 4G, of 1024T at most", in_quotes(text)));
  }
  return static_cast<std::uint64_t>(*bytes);
}

std::string format_count(std::int64_t count) {
  std::string digits = std::to_string(count);
  for (auto at = std::ssize(digits) - 3; at > (count < 0 ? 1 : 0); at -= 3) digits.insert(at, ",");
  return digits;
}

std::string format_count(std::int64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", format_count(count), noun, count == 1 ? "" : "s");
}

std::string format_duration(std::chrono::duration<double> time) {
  const auto seconds = std::llround(time.count());
  if (seconds < 60) return fmt::format("{:.{}f} s", time.count(), seconds < 10 ? 2 : 0);
  if (seconds < 3600) return fmt::format("{}m {:02}s", seconds / 60, seconds % 60);
  return fmt::format("{}h {:02}m", seconds / 3600, seconds / 60 % 60);
}

std::string format_bytes(double bytes) {
  bytes /= 1024;
  for (const char* unit : {"KiB", "MiB", "GiB"}) {
    if (bytes < 1024) return fmt::format("{:.{}f} {}", bytes, bytes < 10 ? 1 : 0, unit);
    bytes /= 1024;
  }
  return fmt::format("{:.1f} TiB", bytes);
}

}  // namespace sylver
