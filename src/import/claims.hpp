// What someone else's table says.
#pragma once

#include <array>

#include "import/written_table.hpp"
#include "sylver/solve.hpp"

namespace sylver {

/// The columns whose numbers can be claimed, under our names.
inline constexpr std::array<std::string_view, 9> kClaimedNumbers{"nim_value", "gcd",         "multiplicity",
                                                                 "frobenius", "genus",       "period",
                                                                 "positions", "p_positions", "quiet_ends"};

/// The columns that list winning moves.
inline constexpr std::array<std::string_view, 7> kClaimedMoves{
    "winning_moves", "winning_move", "winners", "winner", "answer", "answers", "least_odd_winner"};

struct Claim {
  std::size_t line = 0;
  /// The position's generators, or the values of ClaimsFile::key_columns.
  std::vector<Number> key{};
  /// Unknown where the row says nothing. Winning moves imply N.
  Outcome outcome = Outcome::unknown;
  std::vector<Number> winning_moves{};
  bool moves_complete = false;
  /// Marked by a star.
  bool is_long = false;
  /// Every winning move up to this one is listed. Only a result says so.
  Number listed_to = 0;
  /// Each is an index into kClaimedNumbers, and the value.
  std::vector<std::pair<std::size_t, Number>> numbers{};
};

/// What the claims will be held against.
struct ClaimScope {
  /// Columns that identify a row without a position, such as a family's variables.
  std::vector<std::string> key_names{};
  /// The columns of our tables. A number in kClaimedNumbers is read only if it is among these, or is a count.
  std::vector<std::string> columns{};
  /// As in TableConsumer.
  Cells given_names{};
  Cells b_file_names{};
};

/// What read_claims() found out about the file as a whole. The claims themselves go to its `add`.
struct ClaimsFile {
  /// The columns that identify a row; none where the position does.
  std::vector<std::string> key_columns{};
  /// Headings that mean nothing to us.
  std::vector<std::string> ignored{};
  ReadingReport report{};
};

using ClaimVisitor = std::function<void(const Claim&)>;

/// Hands each row to `add`. Throws InputError, with the line.
ClaimsFile read_claims(const TextFile& file, const ClaimScope& scope, const ClaimVisitor& add);

}  // namespace sylver
