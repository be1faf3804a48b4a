// Proves an even part periodic.
//
// Past the aliases, a row is a fixed function of the F(E) rows before it and of the same row of the even
// children. Suppose that every child has died or become periodic by row s, that t - s is a multiple of all
// their periods, and that the windows before s and t are equal, compared in full. Then by induction the rows
// repeat for ever. Each part is treated on its own: the joint period of many parts is far longer.
//
// Windows are kept from a fixed, thinning schedule of rows, so the search takes bounded memory, and finds the
// same period at the same row however the work is cut up.
#pragma once

#include "engine/sieve/block_sieve.hpp"

namespace sylver {

class PeriodSearch {
 public:
  /// The part is pinned.
  explicit PeriodSearch(EvenPart& part);

  /// Looks at the block that `sieve` has just made, which ends before row `end`. On a repeat, records the
  /// period in the part, and uses up the sieve doing so.
  void examine(BlockSieve& sieve, Row end, const Budget& budget);

  /// For a part whose search is over.
  void forget_windows();

 private:
  void keep_window(const BlockSieve& sieve, Row row);
  void record(BlockSieve& sieve, Row earlier, Row repeat, Row end, const Budget& budget);

  EvenPart& part_;
  PartCells& cells_;
  /// From this row on, the children's rows repeat with `input_period_`; that was proved by
  /// `input_proved_at_`.
  Row input_start_ = 0;
  Row input_period_ = 1;
  Row input_proved_at_ = 0;
};

}  // namespace sylver
