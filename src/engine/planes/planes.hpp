// Sieves many even parts together, as planes of bits. In docs/internals/, proof-format.md has the terms,
// and checker.md proves the recurrence.
//
// The sieve of single parts builds tables of moves for each part, uses them for a hundred rows, and throws
// them away. Here all parts contain one root T, of multiplicity m, and a cell (E, I, r) is kept for every
// part E and every shape I of T, closed under E or not. That is about five times as many cells. In return no
// move depends on both E and I, so one table serves all parts, hundreds at a time as the lanes of a vector.
//
// The moves in one class mod m lie on a line, since x eliminates x + m. So a cell needs only the next cell on
// each of its m odd and m - 1 even lines, and for each line a bit: "a P-cell lies here or further on".
//
// 1. If I is not closed under E, the cell is the same position as the next on one of its odd lines.
// 2. If two odd members add up to twice a gap of E, it is the same position as the next on an even line.
// 3. Otherwise it is P exactly when the bits of all its next cells are 0.
//
// odd_lines.hpp and even_lines.hpp hold the two kinds of lines, tile.hpp computes cells, sheets.hpp keeps
// what later rows need, and row_pass.hpp fits a row into the memory.
#pragma once

#include <map>
#include <unordered_map>

#include <boost/range/iterator_range_core.hpp>

#include "engine/planes/row_pass.hpp"

namespace sylver {

using plane::PartIndex;
using plane::SheetsLost;

class Planes {
 public:
  struct Cell {
    Row row;
    PartIndex part;
    ShapeIndex shape;

    bool operator<(const Cell& other) const {
      return std::tie(row, part, shape) < std::tie(other.row, other.part, other.shape);
    }
  };
  /// Hears of the outcomes of a part in a row, with a bit for each shape. Threads call it side by side.
  using Recorder = std::function<void(std::size_t watched, std::span<const Word> outcomes)>;

  /// For the parts that contain one of `tops`, which are not all the naturals. The drawer may be null. If it
  /// has a checkpoint, they go on from that. Throws LimitReached.
  Planes(std::span<const Gaps> tops, VectorWidth width, Drawer* drawer, const Budget& budget);

  /// For the drawer.
  static std::string name_of(std::span<const Gaps> tops);
  /// The gaps of the largest semigroup within all of them.
  static Gaps root_of(std::span<const Gaps> tops);

  const RootShapes& shapes() const { return shapes_; }
  const plane::Parts& parts() const { return parts_; }
  /// The next to be sieved.
  Row row() const { return row_; }
  /// Whether a part takes part in that row. If not, it has died or was let go.
  bool is_living(PartIndex part) const { return is_living_[part]; }
  std::size_t living_parts() const { return living_parts_; }
  std::size_t living_genera() const { return living_genera_; }
  /// The rows that were sieved of a part, and those among them that win.
  Row searched(PartIndex part) const { return is_living_[part] ? row_ : left_at_[part]; }
  const std::vector<Row>& winners(PartIndex part) const { return winners_[part]; }
  /// Beyond F(E) rows after a winner, every cell can move to it. From this row on all are N.
  std::optional<Row> end_of_life(PartIndex part) const;

  /// Lets go of the parts that have died and, if `wanted` is given, of those that none of these needs.
  void thin_out(const std::optional<std::vector<PartIndex>>& wanted);

  /// The outcome of this cell will be kept when its row comes.
  void ask(const Cell& cell);
  std::optional<bool> is_p(const Cell& cell) const;

  /// Sieves one row. Many threads may compute a few more with it, out of those `in_sight`, for later calls.
  /// Throws SheetsLost. After LimitReached and Stopped the planes are as they were.
  void sieve_row(Row rows_in_sight, const Budget& budget);
  /// The same, and records the `watched` parts, which are living.
  void sieve_row(std::span<const PartIndex> watched, const Recorder& record, const Budget& budget);

  /// Returns false if the disk refuses.
  bool save();
  /// Gives back the memory of the rows. No more can be sieved or saved.
  void end();

 private:
  using Asked = std::map<Cell, std::optional<bool>>;
  struct ComputedRow {
    std::unique_ptr<Reservation> reservation{};
    /// Of the parts that are watched or asked about, a bit for each shape.
    std::unordered_map<PartIndex, std::vector<Word>> outcomes{};
    plane::RowPass::Winners winners{};
  };

  void lay_out();
  boost::iterator_range<Asked::iterator> asked_in(Row row) {
    return boost::make_iterator_range(asked_.lower_bound({row, 0, 0}), asked_.lower_bound({row + 1, 0, 0}));
  }
  void compute_rows(int count, std::span<const PartIndex> watched, const Budget& budget);
  ComputedRow take_row();
  void load(const Drawer::Checkpoint& checkpoint);

  Drawer* drawer_;
  RootShapes shapes_;
  plane::Parts parts_;
  plane::OddLines odd_lines_;
  std::optional<plane::Sheets> sheets_;
  std::optional<plane::RowPass> pass_;

  Row row_ = 1;
  std::vector<bool> is_living_;
  std::size_t living_parts_ = 0;
  std::size_t living_genera_ = 0;
  std::vector<Row> left_at_;
  std::vector<std::vector<Row>> winners_;
  Asked asked_;
  std::shared_ptr<const plane::Layout> layout_;
  plane::EvenLines even_lines_;
  /// From row_ on. Nothing shows of them until they are taken, so results do not depend on the threads.
  std::deque<ComputedRow> rows_ahead_;
};

}  // namespace sylver
