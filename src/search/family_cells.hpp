// The large n of a family over an even position B, where an odd number is left.
//
// Each such position is a cell. Its even part and shape depend only on the parity of n, and its sieve row
// grows with n. The same goes for what each move reaches: an even move, or an odd one near the least odd
// member x. Any lower odd move eliminates x, and so wins exactly if it wins B. So a few tracks hold all the
// answers.
#pragma once

#include <array>

#include "engine/large_n.hpp"
#include "search/engines.hpp"

namespace sylver {

class FamilyCells {
 public:
  /// Sieves until every track is settled, or a limit is met.
  FamilyCells(const Family& family, const LargeN& large, Engines& engines, const SearchOptions& options,
              const SearchContext& context);

  /// From this n on, at() repeats after period(). Neither need be the least.
  Number start() const { return start_; }
  Number period() const { return 2 * period_in_rows_; }
  /// For a large n whose case is LargeCase::cell.
  ResidueVerdict at(Number n) const;

 private:
  /// The position at n, or one that it reaches: the cell of a track whose least odd member is x + shift.
  struct Cell {
    std::size_t track;
    Number shift;
  };
  struct Parity {
    Linear least_odd;
    Cell itself;
    std::vector<std::pair<Linear, Cell>> moves{};
  };
  /// The first track has the odd moves of B.
  static constexpr std::size_t kOddMoves = 0;

  void lay_tracks(const Family& family, const LargeN& large, Sieve& sieve, const Budget& budget);
  void find_period();
  std::optional<bool> is_p(const Cell& cell, Number least_odd) const;

  /// Twice the Frobenius number of the half of B.
  Number reach_ = 0;
  std::array<std::optional<Parity>, 2> parities_;
  std::vector<Track> tracks_;
  /// For each track, whether its period is used. One that would make the joint period too long to list is
  /// not.
  std::vector<bool> repeats_;
  /// The odd moves that win B, as far as they are known.
  std::vector<Number> odd_winners_;
  Number start_ = 0;
  Row period_in_rows_ = 1;
  /// What keeps some track from being settled, if anything does.
  Limit limit_ = Limit::size;
};

}  // namespace sylver
