#include <sstream>
#include <utility>

#include <fmt/format.h>

#include "base/text/strings.hpp"
#include "print/strategies/strategy_words.hpp"

namespace sylver {
namespace {

void write_wrapped(std::string_view text, std::string_view indent, std::ostream& out) {
  constexpr std::size_t kLineLength = 100;
  for (const std::string& line : wrapped(text, kLineLength - indent.size())) out << indent << line << '\n';
}

}  // namespace

// Many lines of play reach the same position, so each position is shown once, under its name.
std::string strategy_in_text(const Strategy& strategy) {
  std::ostringstream out;
  write_wrapped(opening_of(strategy), "", out);
  if (has_pairs(strategy)) out << "In each pair, the two moves are mates: either one answers the other.\n";
  for (const Position& position : positions_in_order(strategy)) {
    const Answers& answers = strategy.answers.at(position);
    if (strategy.depth > 1) out << "\nIn " << position.to_string() << ":\n";
    std::vector<std::vector<std::string>> lines;
    std::string last_pairs;
    for (const MatePair& pair : pairs_in(position, answers)) {
      if (strategy.depth > 1 && strategy.answers.contains(pair.reached)) {
        lines.push_back({pair.to_string(), "reaches " + pair.reached.to_string()});
      } else {
        last_pairs += (last_pairs.empty() ? "" : " ") + pair.to_string();
      }
    }
    write_aligned(std::exchange(lines, {}), "  ", out);
    if (!last_pairs.empty()) write_wrapped(last_pairs, "  ", out);
    for (const StrategyRule& rule : answers.rules)
      lines.push_back({moves_of(rule), fmt::format("(n,{})", rule.answer.to_string())});
    write_aligned(lines, "  ", out);
    for (const std::string& remark : remarks_on(position, answers)) write_wrapped(remark, "  ", out);
    if (position.genus() == 1) out << "  Only 1 is left.\n";
  }
  return out.str();
}

}  // namespace sylver
