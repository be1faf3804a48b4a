#include "cli/searching.hpp"
#include "print/plots/game_graph.hpp"

namespace sylver {
namespace {

ExitStatus show_info(const Arguments& arguments, const Console& console) {
  const Position position = arguments.position();
  if (arguments.has("dot") && arguments.has("json")) throw InputError("give --json or --dot, not both");
  Session session = open_session("info " + position.to_string(), arguments, console);
  if (arguments.has("dot")) {
    const auto classify = [&](const std::vector<Position>& positions) {
      return session.solve(positions, {{.moves = Moves::none}});
    };
    write_game_graph(position, classify, console.out);
  } else if (arguments.has("json")) {
    console.out << json_of(session.info(position)) << '\n';
  } else {
    write_info(session.info(position), console.out);
  }
  session.save();
  return ExitStatus::finished;
}

}  // namespace

Command info_command() {
  return {"info",
          "POSITION",
          "Show a position's invariants, legal moves, mates and residue grid",
          {{"json", "", "print one JSON object"},
           {"dot", "", "print the game graph of a small position, for Graphviz"},
           facts_flag()},
          {"sylver info 4 5 11", "sylver info 4 5 --dot | dot -Tsvg > graph.svg"},
          show_info};
}

}  // namespace sylver
