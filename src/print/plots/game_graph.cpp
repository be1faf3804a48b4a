#include "print/plots/game_graph.hpp"

#include <map>

#include <fmt/format.h>

#include "print/plots/svg.hpp"
#include "semigroup/apery_set.hpp"
#include "sylver/error.hpp"

namespace sylver {

void write_game_graph(const Position& root,
                      const std::function<std::vector<Verdict>(const std::vector<Position>&)>& classify,
                      std::ostream& out) {
  constexpr Number kMostPositions = 500;
  const auto refuse = [&] {
    throw InputError(fmt::format("more than {} positions can follow {}, which is too many to draw",
                                 kMostPositions, root.to_string()));
  };
  if (root.genus().value_or(kLargestNumber) > kMostPositions) refuse();
  std::vector<Position> positions{root};
  std::map<Position, std::size_t> indices{{root, 0}};
  std::vector<std::tuple<std::size_t, Number, std::size_t>> moves;
  for (std::size_t from = 0; from < positions.size(); ++from) {
    for (const Number move : moves_up_to(positions[from], kLargestNumber)) {
      const auto [reached, is_new] = indices.try_emplace(positions[from].play(move), positions.size());
      if (is_new) positions.push_back(reached->first);
      if (std::ssize(positions) > kMostPositions) refuse();
      moves.emplace_back(from, move, reached->second);
    }
  }

  const std::vector<Verdict> verdicts = classify(positions);
  out << "// P-positions are dark boxes, and winning moves are bold. The move 1, which always loses, is left "
         "out.\n"
         "digraph sylver {\n  node [fontname=Helvetica, style=filled];\n  edge [fontname=Helvetica, "
         "color=gray55];\n";
  for (std::size_t index = 0; index < positions.size(); ++index) {
    const Outcome outcome = verdicts[index].outcome;
    const std::string style =
        outcome == Outcome::P
            ? fmt::format("shape=box, fontcolor=white, fillcolor=\"{}\"", Svg::kPFill)
            : fmt::format("fillcolor=\"{}\"", outcome == Outcome::N ? Svg::kNFill : "white");
    out << fmt::format("  \"{}\" [{}];\n", positions[index].to_string(), style);
  }
  for (const auto& [from, move, to] : moves) {
    out << fmt::format("  \"{}\" -> \"{}\" [label={}{}];\n", positions[from].to_string(),
                       positions[to].to_string(), move,
                       verdicts[to].outcome == Outcome::P ? ", color=black, penwidth=2" : "");
  }
  out << "}\n";
}

}  // namespace sylver
