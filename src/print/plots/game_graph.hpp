#pragma once

#include <functional>
#include <ostream>
#include <vector>

#include "sylver/solve.hpp"

namespace sylver {

/// The positions that can follow a small finite one, and the moves between them, for Graphviz. `classify`
/// gives their verdicts. Throws InputError if they are too many to draw.
void write_game_graph(const Position& root,
                      const std::function<std::vector<Verdict>(const std::vector<Position>&)>& classify,
                      std::ostream& out);

}  // namespace sylver
