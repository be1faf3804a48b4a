#include <fmt/format.h>

#include "base/text/strings.hpp"
#include "print/plots/svg.hpp"
#include "print/strategies/strategy_words.hpp"

namespace sylver {
namespace {

// Each line is flush left.
std::string label_of_note(const std::vector<std::string>& sentences) {
  constexpr std::size_t kNoteLength = 50;
  std::string label;
  for (const std::string& sentence : sentences)
    label += fmt::format("{}\\l", fmt::join(wrapped(sentence, kNoteLength), "\\l"));
  return label;
}

}  // namespace

std::string strategy_in_dot(const Strategy& strategy) {
  std::string text = fmt::format(
      "// P-positions are dark boxes. An arrow is a pair of mates: a move and its answer, in either order.\n"
      "digraph strategy {{\n  rankdir=LR;\n  fontname=Helvetica;\n  labelloc=t;\n  label=\"{}\";\n"
      "  node [fontname=Helvetica, style=filled, shape=box, fontcolor=white, fillcolor=\"{}\"];\n  edge "
      "[fontname=Helvetica, color=gray55];\n",
      label_of_note({opening_of(strategy)}), Svg::kPFill);
  const std::string root = strategy.position.to_string();
  text += strategy.outcome == Outcome::P
              ? fmt::format("  \"{}\";\n", root)
              : fmt::format("  \"{}\" [shape=ellipse, fontcolor=black, fillcolor=\"{}\"];\n", root,
                            strategy.outcome == Outcome::N ? Svg::kNFill : "white");
  if (strategy.winning_move)
    text += fmt::format("  \"{}\" -> \"{}\" [label={}];\n", root, strategy.start()->to_string(),
                        *strategy.winning_move);
  for (const Position& position : positions_in_order(strategy)) {
    const Answers& answers = strategy.answers.at(position);
    for (const MatePair& pair : pairs_in(position, answers))
      text += fmt::format("  \"{}\" -> \"{}\" [label=\"{}\"];\n", position.to_string(),
                          pair.reached.to_string(), pair.to_string());
    std::vector<std::string> note = remarks_on(position, answers);
    for (const StrategyRule& rule : answers.rules)
      note.push_back(fmt::format("(n,{}) for {}", rule.answer.to_string(), moves_of(rule)));
    if (note.empty()) continue;
    text += fmt::format(
        "  \"rest of {0}\" [shape=note, fontcolor=black, fillcolor=white, label=\"{1}\"];\n  \"{0}\" -> "
        "\"rest of {0}\" [style=dashed];\n",
        position.to_string(), label_of_note(note));
  }
  return text + "}\n";
}

}  // namespace sylver
