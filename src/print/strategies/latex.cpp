#include <fmt/format.h>

#include "print/formats/latex_text.hpp"
#include "print/strategies/strategy_words.hpp"
#include "sylver/version.hpp"

namespace sylver {
namespace {

std::string as_mathematics(const std::string& text) {
  return latex_cell({text, SheetCell::Kind::mathematics});
}

// Positions are set as mathematics, and the rest as text.
std::string latex_sentence(std::string_view sentence) {
  std::string text;
  for (std::size_t open = sentence.find('{'); open != std::string_view::npos; open = sentence.find('{')) {
    const std::size_t end = sentence.find('}') + 1;
    text +=
        latex_text(sentence.substr(0, open)) + as_mathematics(std::string(sentence.substr(open, end - open)));
    sentence.remove_prefix(end);
  }
  return text + latex_text(sentence);
}

}  // namespace

// Running text, as strategies are printed. It needs no package.
std::string strategy_in_latex(const Strategy& strategy) {
  // TeX holds a whole paragraph in its memory.
  constexpr std::size_t kMostInParagraph = 1000;
  std::string text = "{\\raggedright\\noindent " + latex_sentence(opening_of(strategy)) + "\n";
  if (has_pairs(strategy)) text += "In each pair, either move answers the other.\n";
  if (strategy.start()) text += "\\begin{itemize}\n";
  for (const Position& position : positions_in_order(strategy)) {
    const Answers& answers = strategy.answers.at(position);
    text += fmt::format("\\item In {}:{}", as_mathematics(position.to_string()),
                        position.genus() == 1 ? " only $1$ is left." : "");
    const std::vector<MatePair> pairs = pairs_in(position, answers);
    for (std::size_t index = 0; index < pairs.size(); ++index) {
      text += fmt::format("\n${}${}", pairs[index].to_string(),
                          index + 1 < pairs.size() ? ","
                          : answers.rules.empty()  ? "."
                                                   : ";");
      if ((index + 1) % kMostInParagraph == 0) text += "\\par";
    }
    for (const StrategyRule& rule : answers.rules) {
      text += fmt::format("\\\\\n$(n,{})$ for $n \\equiv {} \\pmod{{{}}}$ with $n \\ge {}${}",
                          rule.answer.to_string(), rule.residue, rule.modulus, rule.from,
                          &rule == &answers.rules.back() ? "." : ";");
    }
    for (const std::string& remark : remarks_on(position, answers)) text += "\n" + latex_sentence(remark);
    text += "\n";
  }
  if (strategy.start()) text += "\\end{itemize}\n";
  return text + fmt::format("\\par}}\n% Made by sylver {} (commit {})\n", version(), source_commit());
}

}  // namespace sylver
