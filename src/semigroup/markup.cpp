#include "semigroup/markup.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/text/strings.hpp"

namespace sylver {
namespace {

// Longer spellings stand before their prefixes.
constexpr auto kSpellings =
    std::to_array<std::pair<std::string_view, std::string_view>>({{"\\longrightarrow", "→"},
                                                                  {"\\rightarrow", "→"},
                                                                  {"\\to", "→"},
                                                                  {"->", "→"},
                                                                  {"\\langle", "<"},
                                                                  {"\\rangle", ">"},
                                                                  {"\\lbrace", "{"},
                                                                  {"\\rbrace", "}"},
                                                                  {"\\left", " "},
                                                                  {"\\right", " "},
                                                                  {"\\emptyset", "{}"},
                                                                  {"∅", "{}"},
                                                                  {"\\ldots", "..."},
                                                                  {"\\cdots", "..."},
                                                                  {"\\dots", "..."},
                                                                  {"…", "..."},
                                                                  {"⋯", "..."},
                                                                  {"\\cdot", "*"},
                                                                  {"\\times", "*"},
                                                                  {"\\ast", "*"},
                                                                  {"·", "*"},
                                                                  {"⋅", "*"},
                                                                  {"×", "*"},
                                                                  {"∗", "*"},
                                                                  {"\\cup", "∪"},
                                                                  {"\\{", "{"},
                                                                  {"\\}", "}"},
                                                                  {"\\(", " "},
                                                                  {"\\)", " "},
                                                                  {"\\,", " "},
                                                                  {"\\;", " "},
                                                                  {"\\ ", " "},
                                                                  {"~", " "},
                                                                  {"$", " "},
                                                                  {"\u27e8", "<"},
                                                                  {"\u27e9", ">"},
                                                                  {"\u3008", "<"},
                                                                  {"\u3009", ">"},
                                                                  {"\u2329", "<"},
                                                                  {"\u232a", ">"},
                                                                  {"\u2039", "<"},
                                                                  {"\u203a", ">"},
                                                                  {"\uff0c", ","},
                                                                  {"\u2212", "-"}});

}  // namespace

std::string without_markup(std::string_view text) {
  std::string plain = with_plain_spaces(text);
  const auto may_be_markup = [](char c) {
    return static_cast<unsigned char>(c) >= 0x80 || c == '\\' || c == '$' || c == '~' || c == '-';
  };
  if (std::none_of(plain.begin(), plain.end(), may_be_markup)) return plain;
  for (const auto& [from, to] : kSpellings) {
    if (plain.find(from) != std::string::npos) plain = replace_all(plain, from, to);
  }
  return plain;
}

}  // namespace sylver
