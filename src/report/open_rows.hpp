// The rows of a table that stay open, and a page on what is in the way of each.
#pragma once

#include "report/export.hpp"
#include "sylver/explanation.hpp"

namespace sylver {

/// The positions, each once, whose rows lack their outcome or the moves that are wanted. Throws InputError.
std::vector<Position> open_positions(const Selection& rows, Moves wanted);

struct ExplainedRow {
  Position position;
  Explanation explanation;
};

/// For each position: its open moves, and a line for each of the best few.
Sheet sheet_of_open_moves(std::span<const ExplainedRow> rows);

}  // namespace sylver
