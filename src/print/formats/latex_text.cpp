#include "print/formats/latex_text.hpp"

#include <map>

#include <fmt/format.h>

#include "base/text/strings.hpp"

namespace sylver {
namespace {

const std::map<char32_t, std::string>& latex_spellings() {
  static const std::map<char32_t, std::string> kSpellings = [] {
    std::map<char32_t, std::string> all{{'\\', "\\textbackslash{}"},
                                        {'~', "\\textasciitilde{}"},
                                        {'^', "\\textasciicircum{}"},
                                        {'<', "\\textless{}"},
                                        {'>', "\\textgreater{}"},
                                        {'|', "\\textbar{}"},
                                        {'[', "{[}"},
                                        {']', "{]}"},
                                        {'`', "\\textasciigrave{}"},
                                        {'"', "''"},
                                        {U'−', "$-$"},
                                        {U'ℕ', "$\\mathbf{N}$"},
                                        {U'ℤ', "$\\mathbf{Z}$"}};
    for (const char c : std::string_view("#$%&_{}")) all[c] = std::string{'\\', c};
    const auto add_symbols = [&](std::u32string_view symbols, std::string_view commands) {
      const std::vector<std::string> names = split(commands, ' ');
      for (std::size_t index = 0; index < symbols.size(); ++index)
        all[symbols[index]] = "$\\" + names.at(index) + "$";
    };
    add_symbols(U"≤≥≠≡≈∈∉⊂⊆∪∩⟨⟩∞→∣",
                "le ge ne equiv approx in notin subset subseteq cup cap langle rangle infty to mid");
    add_symbols(U"αβγδεζηθικλμνξπρστυφχψω",
                "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma "
                "tau upsilon varphi chi psi omega");
    add_symbols(U"ΓΔΘΛΞΠΣΦΨΩ", "Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega");
    return all;
  }();
  return kSpellings;
}

// Most Latin letters and marks of punctuation are known to LaTeX with no package.
bool is_known_to_latex(char32_t c) {
  constexpr char32_t kLastLatinLetter = U'ž';
  constexpr std::u32string_view kLacking = U"«»ÐðÞþĄąĐđĘęĦħĮįĸĿŀŉŊŋŦŧŲų";
  constexpr std::u32string_view kPunctuation = U"–—‘’“”…";
  return c <= U'~' || kPunctuation.find(c) != std::u32string_view::npos ||
         (c >= U'¡' && c <= kLastLatinLetter && kLacking.find(c) == std::u32string_view::npos);
}

// TeX's fonts join these pairs into one sign: -- into a dash, two quotes or commas into a double quote, and
// ! or ? with an opening quote into the inverted marks of Spanish.
bool forms_ligature(char32_t first, char32_t second) {
  const auto are_among = [&](std::u32string_view firsts, std::u32string_view seconds) {
    return firsts.find(first) != std::u32string_view::npos &&
           seconds.find(second) != std::u32string_view::npos;
  };
  return are_among(U"-–", U"-") || are_among(U"'’", U"'’\"") || are_among(U"!?‘", U"‘") ||
         are_among(U",", U",");
}

}  // namespace

std::string latex_text(std::string_view text, const Notice& warn) {
  std::string escaped;
  char32_t previous = U' ';
  for (const char32_t c : characters_of(with_plain_spaces(text))) {
    if (forms_ligature(previous, c)) escaped += "{}";
    previous = c;
    if (const auto spelled = latex_spellings().find(c); spelled != latex_spellings().end()) {
      escaped += spelled->second;
    } else if (!is_known_to_latex(c)) {
      const std::string code = fmt::format("U+{:04X}", static_cast<std::uint32_t>(c));
      warn(fmt::format(
          "pdflatex lacks the character {}, so it is printed as {}; --latex-caption takes any text as it is",
          utf8_of({&c, 1}), code));
      escaped += code;
    } else if (c >= U' ') {
      escaped += utf8_of({&c, 1});
    }
  }
  return escaped;
}

std::string latex_cell(const SheetCell& cell) {
  if (cell.kind == SheetCell::Kind::words || cell.text.empty() || cell.text == "?")
    return latex_text(cell.text);
  if (cell.kind == SheetCell::Kind::number && cell.text.front() != '-') return cell.text;
  const std::string with_braces =
      replace_all(replace_all(replace_all(cell.text, "{", "\\{"), "}", "\\}"), " ", "\\ ");
  return "$" + replace_all(replace_all(with_braces, "...", "\\ldots"), "[]", "[\\,]") + "$";
}

std::string latex_heading(const SheetCell& heading, const Page& page) {
  std::string text;
  for (const std::string& part : headings_in(heading, page)) {
    text += text.empty() ? "" : " $\\backslash$ ";
    text += part.size() == 1 && is_letter(part.front()) ? "$" + part + "$" : latex_text(part);
  }
  return text;
}

double printed_width(std::string_view cell) {
  constexpr double kBracket = 0.4;
  constexpr double kDigit = 0.535;
  constexpr double kCommaOrDot = 0.48;
  constexpr double kLetter = 0.85;
  double width = 0;
  for (const char c : cell)
    width += c == '[' || c == ']' || c == ' ' ? kBracket
             : is_digit(c)                    ? kDigit
             : c == ',' || c == '.'           ? kCommaOrDot
                                              : kLetter;
  return width;
}

}  // namespace sylver
