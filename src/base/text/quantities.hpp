// Numbers, times and sizes, as users write and read them. The parsers throw InputError.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>

namespace sylver {

/// "4000000" or "4_000_000", from `least` to `most`.
std::int64_t parse_integer(std::string_view text, std::int64_t least, std::int64_t most);

/// "90s", "10m", "1h30m", "1.5d", "250ms", "12:00:00" or "2-00:00:00". A bare number counts seconds.
std::chrono::milliseconds parse_duration(std::string_view text);

/// "512M", "4G" or "1.5GiB", in powers of 1024. The unit is required.
std::uint64_t parse_bytes(std::string_view text);

/// "1,234,567".
std::string format_count(std::int64_t count);
/// "1 row", "1,200 rows".
std::string format_count(std::int64_t count, std::string_view noun);
/// "0.35 s", "2m 05s", "8h 00m".
std::string format_duration(std::chrono::duration<double> time);
/// "512 MiB", "1.5 GiB".
std::string format_bytes(double bytes);

}  // namespace sylver
