#include "games/digits.hpp"

#include <fmt/format.h>

#include "base/text/quantities.hpp"
#include "base/text/strings.hpp"
#include "games/numerals.hpp"
#include "sylver/error.hpp"

namespace sylver::games {
namespace {

constexpr std::string_view kDigitCharacters = "0123456789abcdefghijklmnopqrstuvwxyz";

std::string joined(const Digits& digits, Spacing spacing) {
  std::string text;
  for (const std::int64_t digit : digits) {
    if (spacing == Spacing::none) text += kDigitCharacters.at(digit);
    if (spacing == Spacing::spaces) text += (text.empty() ? "" : " ") + std::to_string(digit);
  }
  return text;
}

Digits digits_in(std::string_view text, Spacing spacing) {
  constexpr std::int64_t kLargestDigit = 1'000'000'000;
  Digits digits;
  if (spacing == Spacing::spaces) {
    for (const std::string& word : split(text, ' ')) {
      if (!word.empty()) digits.push_back(parse_integer(word, -kLargestDigit, kLargestDigit));
    }
    return digits;
  }
  for (const char character : lower_case(replace_all(text, " ", ""))) {
    const std::size_t digit = kDigitCharacters.find(character);
    if (digit == std::string_view::npos)
      throw InputError(in_quotes(text) + " has a character that is no digit");
    digits.push_back(static_cast<std::int64_t>(digit));
  }
  return digits;
}

}  // namespace

void Numeral::check_length() const {
  if (whole.size() + fraction.size() + repeating.size() > kLongestNumeral)
    throw InputError(fmt::format("the numeral has more than {}, which is the limit",
                                 format_count(kLongestNumeral, "digit")));
}

std::string text_of(const Numeral& numeral, Spacing spacing) {
  const std::string gap = spacing == Spacing::spaces ? " " : "";
  std::string text =
      (numeral.is_negative ? "-" + gap : "") + (numeral.whole.empty() ? "0" : joined(numeral.whole, spacing));
  if (!numeral.fraction.empty() || !numeral.repeating.empty()) text += gap + ".";
  if (!numeral.fraction.empty()) text += gap + joined(numeral.fraction, spacing);
  if (!numeral.repeating.empty()) text += gap + "(" + joined(numeral.repeating, spacing) + ")";
  return text;
}

Numeral numeral_in(const std::string& text, Spacing spacing) {
  const std::string plain = replace_all(with_plain_spaces(text), "−", "-");
  std::string_view rest = trimmed(plain);
  Numeral numeral{rest.starts_with(spacing == Spacing::spaces ? "- " : "-")};
  rest.remove_prefix(numeral.is_negative ? 1 : 0);
  const std::size_t point = std::min(rest.find('.'), rest.size());
  numeral.whole = digits_in(rest.substr(0, point), spacing);
  rest.remove_prefix(std::min(point + 1, rest.size()));
  const std::size_t bracket = rest.ends_with(')') ? rest.find('(') : std::string_view::npos;
  numeral.fraction = digits_in(rest.substr(0, bracket), spacing);
  if (bracket != std::string_view::npos) {
    numeral.repeating = digits_in(rest.substr(bracket + 1, rest.size() - bracket - 2), spacing);
    if (numeral.repeating.empty()) throw InputError(in_quotes(text) + " has no digit in its brackets");
  }
  if (numeral.whole.empty() && numeral.fraction.empty() && numeral.repeating.empty())
    throw InputError(in_quotes(text) + " has no digit");
  numeral.check_length();
  return numeral;
}

}  // namespace sylver::games
