// The sieve rows of an even position that are worth a look: those up to its odd winner, or into its period.
#pragma once

#include "search/search.hpp"
#include "sylver/family.hpp"

namespace sylver {

struct SieveWindow {
  /// The positions that some numbers make of the even one, for each odd n.
  struct Line {
    std::vector<Linear> added;
    /// From `first_move` on.
    std::vector<bool> is_p{};
  };

  Position position;
  /// That of the search, with its winning moves.
  Verdict verdict{};
  Number first_move = 3;
  /// The first has n alone. Then come the other shapes, and last n with each even move that answers one of
  /// these n.
  std::vector<Line> lines{};
  /// Whether the shapes with three or more odd numbers are left out, for want of room.
  bool lacks_shapes = false;

  std::optional<Number> least_odd_winner{};
  /// In moves.
  std::optional<Number> period{};
  Number period_start = 0;
  /// Whether the theorem on short positions refutes the odd moves above the Frobenius number of the half.
  bool is_short = false;
  /// Where there is no winner and no period: what ended the sieve.
  Limit limit = Limit::none;

  Number last_move() const { return first_move + 2 * (std::ssize(lines.front().is_p) - 1); }
};

/// Throws InputError if the gcd is not 2, or no row can be sieved within the limits.
SieveWindow sieve_window(const Position& position, FactBase& facts, SearchOptions options,
                         const SearchContext& context);

}  // namespace sylver
