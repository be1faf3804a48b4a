// What people write into a cell for an outcome, a truth value, a number or a list of moves.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sylver/solve.hpp"

namespace sylver {

/// Whether the cell is empty, or a dash.
bool is_blank(std::string_view cell);
/// Whether it is blank, or a mark such as ? or NA.
bool says_nothing(std::string_view cell);

/// Absent if the cell is no mark of an outcome. Unknown if it says nothing.
std::optional<Outcome> read_outcome_mark(std::string_view cell);

// These throw InputError.
bool read_truth_mark(std::string_view cell);
Number read_number_cell(std::string cell, Number least);

struct WrittenMoves {
  std::vector<Number> moves{};
  /// Where the cell holds an outcome in place of moves.
  Outcome outcome = Outcome::unknown;
  /// It ends in dots or a question mark, or says nothing.
  bool is_open_ended = false;
  /// It is [] or "none".
  bool is_empty_list = false;
};

WrittenMoves read_moves_cell(const std::string& cell);

}  // namespace sylver
