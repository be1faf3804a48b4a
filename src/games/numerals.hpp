// The number systems behind the games' strategies. Everything here throws InputError.
#pragma once

#include <string>

namespace sylver::games {

/// No numeral, and no numerator or denominator of a value, has more digits.
inline constexpr std::size_t kLongestNumeral = 10'000;

// A system is base:B, fibonacci, factorial, balanced-ternary or prime.

/// `value` is an integer, a fraction such as 13/54, or a decimal such as 0.1(6).
std::string write_numeral(const std::string& value, const std::string& system);

/// Gives an integer, or a fraction in its lowest terms.
std::string read_numeral(const std::string& numeral, const std::string& system);

}  // namespace sylver::games
