// Numerals as text: an optional sign, digits, and after a point more digits, of which the last may repeat.
//
//   -1.3(2)     one character a digit, with letters from 10 to 35
//   1 1 -1 0    or with spaces between, where digits may be larger or negative
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace sylver::games {

using Digits = std::vector<std::int64_t>;

struct Numeral {
  bool is_negative = false;
  /// The most significant first.
  Digits whole{};
  Digits fraction{};
  Digits repeating{};

  /// Throws InputError beyond kLongestNumeral.
  void check_length() const;
};

enum class Spacing : std::uint8_t { none, spaces };

std::string text_of(const Numeral& numeral, Spacing spacing);

/// Throws InputError. With spaces, a minus sign belongs to its digit, unless a space follows it.
Numeral numeral_in(const std::string& text, Spacing spacing);

}  // namespace sylver::games
