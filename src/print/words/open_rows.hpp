// The rows of a table that stay open, and a page on what is in the way of each.
#pragma once

#include "print/export.hpp"
#include "sylver/explanation.hpp"

namespace sylver {

struct OpenRows {
  /// Those that lack their outcome or the moves that are wanted, each once.
  std::vector<Position> positions;
  /// The other rows that were cut short: their job asked for more.
  std::int64_t passed_over = 0;
};

/// Throws InputError.
OpenRows open_rows(const Selection& rows, Moves wanted);

struct ExplainedRow {
  Position position;
  Explanation explanation;
};

/// For each position: its open moves, and a line for each of the best few.
Sheet sheet_of_open_moves(std::span<const ExplainedRow> rows);

}  // namespace sylver
