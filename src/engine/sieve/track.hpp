// A track is one shape of one even part, followed through the sieve rows. Over {4,6}, the positions
// {4,6,x,x+2} for x = 1, 3, 5, ... are a track, and it reads N, N, P, N, P, N, ...
#pragma once

#include "engine/sieve/even_part.hpp"

namespace sylver {

class Track {
 public:
  /// The shape is given by its gaps, ascending.
  Track(EvenPart& part, std::vector<int> shape_gaps) : part_(&part), shape_gaps_(std::move(shape_gaps)) {}
  /// The shape E, which the odd moves of the even position reach.
  explicit Track(EvenPart& part);
  /// The shape of a finite position whose even part is `part`.
  Track(EvenPart& part, const Position& cell);

  /// Only this and read_block() need the sieve to be alive.
  EvenPart& part() const { return *part_; }
  Row rows_read() const { return std::ssize(p_rows_) * kBlockRows; }
  /// How the part repeats, once the rows read show all later ones. One that has died has the period 1.
  const std::optional<Period>& settling() const { return settling_; }
  /// Absent if the row is not read, and the track is not settled.
  std::optional<bool> is_p(Row row) const;

  /// Appends the next block. The part is pinned, and has that block.
  void read_block(Block& scratch);

 private:
  EvenPart* part_;
  std::vector<int> shape_gaps_;
  std::vector<Word> p_rows_;
  std::optional<Period> settling_;
};

}  // namespace sylver
