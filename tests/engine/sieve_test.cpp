#include "engine/sieve/sieve.hpp"

#include "base/machine/parallel.hpp"
#include "engine/finite/sweep.hpp"
#include "engine/reference/reference_solver.hpp"
#include "semigroup/enumeration.hpp"
#include "support/sieved.hpp"

namespace sylver {
namespace {

class Sieves : public testing::Test {
 protected:
  static void sieve_to(Sieve& sieve, EvenPart& part, Row rows, const Budget& budget) {
    while (sieve.step({{&part, rows}}, budget)) {
    }
  }

  /// For each shape, its gaps.
  static std::vector<Numbers> gaps_of_shapes(const ShapeTree& tree) {
    const std::vector<Shape> parents = tree.parents();
    std::vector<Numbers> gaps(tree.size());
    for (Shape shape = 1; shape < tree.size(); ++shape) {
      gaps[shape] = gaps[parents[shape]];
      gaps[shape].push_back(tree.last_gap(shape));
    }
    return gaps;
  }

  /// The position that a cell generates, alias or not.
  static Position position_of_cell(const Position& half, const Numbers& shape_gaps, Row row) {
    Numbers numbers = half.scaled(2).generators();
    for (Number member = 0; member <= half.frobenius().value() + 1; ++member) {
      if (!std::binary_search(shape_gaps.begin(), shape_gaps.end(), member))
        numbers.push_back(2 * (row + member) + 1);
    }
    return Position(numbers);
  }

  /// Holds every cell of the even part, up to `rows`, against the sweep, and in low rows the reference too.
  bool cells_agree(const Position& half, Row rows, bool portable, int threads) {
    Sieve sieve(context, single_parts(portable));
    EvenPart& part = sieve.part(half, budget);
    with_threads(threads, [&] { sieve_to(sieve, part, rows, budget); });
    std::vector<Position> cells;
    for (Row row = 1; row < rows; ++row) {
      for (const Numbers& gaps : gaps_of_shapes(part.cells->shapes))
        cells.push_back(position_of_cell(half, gaps, row));
    }
    Sweep sweep({cells}, memory);
    sweep.run(budget);
    Block scratch;
    for (std::size_t index = 0; index < cells.size(); ++index) {
      const Row row = 1 + static_cast<Row>(index / part.cells->shapes.size());
      const Word* block = part.block(row / kBlockRows, scratch);
      const bool is_p =
          block != nullptr && (block[index % part.cells->shapes.size()] >> row % kBlockRows & 1) != 0;
      const bool by_reference = row <= 3 ? ReferenceSolver(budget).winning_moves(cells[index]).empty() : is_p;
      if (is_p != sweep.is_p(gaps_of(cells[index])) || is_p != by_reference) {
        ADD_FAILURE() << cells[index] << " in row " << row << " of " << half;
        return false;
      }
    }
    return true;
  }

  static SieveOptions single_parts(bool portable) {
    return {portable ? VectorWidth::portable : usable_vector_widths().back(), SieveMethod::single_parts};
  }

  MemoryAccount memory;
  SearchContext context{memory};
  Budget budget{context, std::nullopt};
};

using SievesSlow = Sieves;

TEST_F(Sieves, HaveTheKnownNumbersOfShapes) {
  for (const auto& [root, expected] : {std::pair{"4 5 11", 50U}, {"4 15 17", 1964U}}) {
    const Position half = at(root);
    std::size_t shapes = 1;  // The naturals.
    for (int genus = 1; genus <= half.genus(); ++genus) {
      for_each_semigroup({half, genus, 2 * genus}, Invariant::genus, genus,
                         [&](const Gaps& gaps) { shapes += ShapeTree(gaps, 10'000).size(); });
    }
    EXPECT_EQ(shapes, expected);
  }
}

// Both layouts, with so many shapes that some first children are far.
TEST_F(SievesSlow, NameEveryShapeFromItsGaps) {
  for (const char* half : {"8 27", "21..41"}) {
    const ShapeTree tree(gaps_of(at(half)), 1 << 21);
    const std::vector<Shape> parents = tree.parents();
    Shape farthest = 0;
    for (Shape shape = 1; shape < tree.size(); ++shape) {
      ASSERT_EQ(tree.step(parents[shape], tree.last_gap(shape)), shape);
      farthest = std::max(farthest, shape - parents[shape]);
    }
    EXPECT_GT(farthest, 1U << (half[0] == '8' ? 15 : 18)) << half;
  }
}

TEST_F(Sieves, UnpackWhatTheyPack) {
  const Block block{0, 1, Word{1} << 63, ~Word{0}, 0, 0x8000000000000001, 6};
  Block unpacked(block.size(), 5);
  unpack(pack(block), unpacked);
  EXPECT_EQ(unpacked, block);
  unpacked.resize(100);
  EXPECT_THROW(unpack(pack(block), unpacked), std::out_of_range);
}

// A change in these is a change of method, and has to be deliberate.
TEST_F(Sieves, DoTheSameWorkOnAnyThreadsAndInstructionSet) {
  for (const int threads : {1, 2, 7}) {
    Sieve sieve(context, single_parts(threads == 2));
    with_threads(threads, [&] { sieve_to(sieve, sieve.part(at("6 8 11"), budget), 256, budget); });
    EXPECT_EQ(sieve.counts(), (SieveCounts{1341, 2199}));
  }
}

TEST_F(Sieves, AgreeCellByCellOnRandomEvenPositions) {
  check_property(
      12, [&] { return cells_agree(random_half(6, 8), 20, draw(0, 1) == 1, static_cast<int>(draw(1, 7))); });
}

TEST_F(SievesSlow, AgreeCellByCellOnLargerOnes) {
  check_property(12, [&] { return cells_agree(random_half(10, 14), 18, false, 2); });
  // Rows of a second block, aliases in a second block, and a multiplicity beyond 16.
  EXPECT_TRUE(cells_agree(at("4 5 11"), 140, false, 2));
  EXPECT_TRUE(cells_agree(at("2 141"), 80, false, 2));
  const Position wide = at("34,36,38,40,42,44,46,48,50,52,54,56,58,60,62,64,66,41");
  EXPECT_EQ(solve(wide, {.engine = Engine::sieve}).winning_moves,
            solve(wide, {.engine = Engine::sweep}).winning_moves);
}

TEST_F(Sieves, FindTheSameWinningMovesAsTheSweep) {
  check_property(40, [&] {
    Position position = random_half(5, 9).scaled(2);
    for (Number odd = draw(1, 2); odd > 0; --odd) position = position.play(2 * draw(1, 90) + 1);
    const Verdict sieved = solve(position, {.engine = Engine::sieve});
    return sieved.reason == Reason::sieve &&
           sieved.winning_moves == solve(position, {.engine = Engine::sweep}).winning_moves;
  });
}

TEST_F(SievesSlow, StoredPeriodsAgreeWithTheSweepFarBeyondThem) {
  for (const char* even : {"4 6", "8 10 22", "8 14", "6 16", "10 14"}) {
    for (const Number odd : {1201, 1203, 1205, 1207}) {
      const Position position = at(even).play(odd).play(odd + 2);
      EXPECT_EQ(solve(position, {.engine = Engine::sieve}).winning_moves,
                solve(position, {.engine = Engine::sweep}).winning_moves)
          << position;
    }
  }
}

TEST_F(SievesSlow, MemoryDoesNotGrowWithTheRowsAndDroppedRowsComeBack) {
  Sieve sieve(context, single_parts(false));
  EvenPart& part = sieve.part(at("3 22 41"), budget);
  const Position early = at("6 44 82 400001");
  const Numbers moves = sieve.winning_moves(early, budget);
  sieve_to(sieve, part, 500'000, budget);
  const std::uint64_t bytes = memory.used();
  sieve_to(sieve, part, 2'900'000, budget);
  EXPECT_LT(memory.used(), bytes + (8 << 20));
  EXPECT_TRUE(part.extent.has_dropped(200'000 / kBlockRows, 200'064 / kBlockRows));
  EXPECT_EQ(sieve.winning_moves(early, budget), moves);
  sieve_to(sieve, part, 3'000'000, budget);
  EXPECT_THAT(part.winners, ElementsAre(5993171 / 2));
}

}  // namespace
}  // namespace sylver
