// What someone else's table says.
#pragma once

#include <map>

#include "sylver/solve.hpp"
#include "table/columns.hpp"
#include "text/text_file.hpp"

namespace sylver {

struct Claim {
  std::size_t line = 0;
  /// The position's generators, or the values of Claims::key_columns.
  std::vector<Number> key{};
  /// Unknown where the row says nothing. Winning moves imply N.
  Outcome outcome = Outcome::unknown;
  std::vector<Number> winning_moves{};
  bool moves_complete = false;
  /// By the names of our columns, such as nim_value or p_positions.
  std::map<std::string, Number> numbers{};
};

struct Claims {
  /// The columns of ours that identify a row; none where the position does.
  std::vector<std::string> key_columns;
  std::vector<Claim> rows;
  /// Headings that mean nothing to us.
  std::vector<std::string> ignored;
};

/// `ours` holds the columns that our tables have. Throws InputError, with the line.
Claims read_claims(const TextFile& file, const Schema& ours);

}  // namespace sylver
