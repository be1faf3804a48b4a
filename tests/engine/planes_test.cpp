// Planes against plain minimax and the sweep, cell by cell, and against the sieve of single parts.
#include "engine/planes/planes.hpp"

#include <random>

#include "base/machine/parallel.hpp"
#include "engine/finite/sweep.hpp"
#include "engine/reference/reference_solver.hpp"
#include "support/sieved.hpp"

namespace sylver {
namespace {

class PlanesTest : public testing::Test {
 protected:
  /// The position that these numbers generate, whether or not the shape is one of the part.
  static Position position_of_cell(const Planes& planes, const Planes::Cell& cell) {
    Numbers numbers = position_of(planes.parts().gaps(cell.part)).scaled(2).generators();
    for (const Number member : planes.shapes()[cell.shape]) numbers.push_back(2 * (cell.row + member) + 1);
    return Position(numbers);
  }

  /// Of all cells below `rows`, or of a sample of so many. Parts die on the way, and levels are regrouped.
  bool cells_agree(const std::vector<Position>& tops, Row rows, std::size_t most, VectorWidth width,
                   int threads) {
    std::vector<Gaps> gaps;
    for (const Position& top : tops) gaps.push_back(gaps_of(top));
    Planes planes(gaps, width, nullptr, budget);
    const std::size_t shapes = planes.shapes().size();
    const std::size_t count = (rows - 1) * planes.parts().size() * shapes;
    std::mt19937_64 random(1884);
    std::vector<Planes::Cell> cells;
    std::vector<Position> positions;
    for (std::size_t index = 0; index < std::min(count, most); ++index) {
      const std::size_t number = count <= most ? index : random() % count;
      cells.push_back({static_cast<Row>(1 + number / shapes / planes.parts().size()),
                       static_cast<PartIndex>(number / shapes % planes.parts().size()),
                       static_cast<ShapeIndex>(number % shapes)});
      planes.ask(cells.back());
      positions.push_back(position_of_cell(planes, cells.back()));
    }
    with_threads(threads, [&] {
      while (planes.row() < rows) {
        // Of the rows that are computed ahead, some are taken and some are dropped.
        planes.sieve_row(4, budget);
        if (planes.row() % 3 == 0) planes.thin_out(std::nullopt);
      }
    });
    Sweep sweep({positions}, memory);
    sweep.run(budget);
    int p_cells = 0;
    for (std::size_t index = 0; index < cells.size(); ++index) {
      const bool is_p = planes.is_p(cells[index]).value();
      const bool is_small = positions[index].genus() <= 9;
      p_cells += is_p ? 1 : 0;
      if (is_p == sweep.is_p(gaps_of(positions[index])) &&
          (!is_small || is_p == ReferenceSolver(budget).winning_moves(positions[index]).empty()))
        continue;
      ADD_FAILURE() << positions[index] << " in row " << cells[index].row << " above " << tops.front();
      return false;
    }
    return p_cells > 0;
  }

  /// The winners of all parts below `rows`, and the periods of those that have one by then.
  std::map<Position, std::pair<std::vector<Row>, Row>> winners_and_periods(const Position& half, Row rows,
                                                                           SieveOptions options,
                                                                           int threads) {
    Sieve sieve(context, options);
    std::vector<Demand> demands;
    for_each_oversemigroup(half, [&](const Gaps& gaps) {
      demands.push_back({&sieve.part(position_of(gaps), budget), rows});
    });
    with_threads(threads, [&] {
      while (sieve.step(demands, budget)) {
      }
    });
    counts = sieve.counts();
    std::map<Position, std::pair<std::vector<Row>, Row>> found;
    for (const Demand& demand : demands) {
      auto& [winners, period] = found[position_of(demand.part->gaps)];
      std::ranges::copy_if(demand.part->winners, std::back_inserter(winners),
                           [&](Row row) { return row < rows; });
      // A part that is handed over may take longer to show its period.
      period =
          demand.part->period && demand.part->period->length < rows / 64 ? demand.part->period->length : 0;
    }
    return found;
  }

  static VectorWidth any_width() {
    const std::vector<VectorWidth> widths = usable_vector_widths();
    return widths[draw(0, std::ssize(widths) - 1)];
  }

  MemoryAccount memory;
  SearchContext context{memory};
  Budget budget{context, std::nullopt};
  SieveCounts counts;
};
using PlanesTestSlow = PlanesTest;

TEST_F(PlanesTest, ListTheShapesOfTheRootInOrder) {
  const RootShapes shapes(gaps_of(at("3 4")), budget);
  std::vector<std::vector<int>> listed;
  for (std::size_t shape = 0; shape < shapes.size(); ++shape)
    listed.emplace_back(shapes[shape].begin(), shapes[shape].end());
  EXPECT_EQ(listed, (std::vector<std::vector<int>>{{0, 1, 2}, {0, 1, 5}, {0, 4, 2}, {0, 4, 5}, {0, 4, 8}}));
  check_property(20, [&] {
    const Gaps root = gaps_of(random_half(9, 16));
    return RootShapes(root, budget).size() == ShapeTree(root, 100'000).size();
  });
}

TEST_F(PlanesTest, AgreeCellByCellOnRandomRoots) {
  check_property(12, [&] {
    std::vector<Position> tops{random_half(6, 8)};
    if (draw(0, 2) == 0) tops.push_back(random_half(5, 6));
    return cells_agree(tops, 16, 3000, any_width(), static_cast<int>(draw(1, 7)));
  });
}

// These have several blocks of shapes.
TEST_F(PlanesTestSlow, AgreeOnSampledCellsOfLargerRootsWithEveryWidth) {
  for (const VectorWidth width : usable_vector_widths()) {
    EXPECT_TRUE(cells_agree({at("8 10 14 43")}, 24, 4000, width, 2));
    EXPECT_TRUE(cells_agree({at("12..20")}, 12, 4000, width, 3));
  }
}

TEST_F(PlanesTest, FindTheWinnersAndPeriodsOfSingleParts) {
  int handed_over = 0;
  check_property(15, [&] {
    const Position half = random_half(9, 13);
    const auto by_single_parts = winners_and_periods(half, 4096, {.method = SieveMethod::single_parts}, 1);
    const auto by_planes =
        winners_and_periods(half, 4096, {any_width(), SieveMethod::planes}, static_cast<int>(draw(1, 4)));
    handed_over += counts.shapes_tabled > 0 ? 1 : 0;
    return counts.plane_cells > 0 && by_planes == by_single_parts;
  });
  EXPECT_GT(handed_over, 3);
}

// A change in the counts is a change of method, and has to be deliberate.
TEST_F(PlanesTestSlow, DoTheSameWorkOnAnyThreadsAndWidth) {
  for (const char* half : {"8 13 41 44", "9 12 15 22 29", "13..24"}) {
    const auto by_single_parts = winners_and_periods(at(half), 300, {.method = SieveMethod::single_parts}, 2);
    std::optional<SieveCounts> first;
    int threads = 1;
    for (const VectorWidth width : usable_vector_widths()) {
      EXPECT_TRUE(winners_and_periods(at(half), 300, {width, SieveMethod::planes}, threads) ==
                  by_single_parts)
          << half;
      EXPECT_EQ(counts, first.value_or(counts)) << half;
      first = counts;
      threads += 2;
    }
    if (half[0] == '8') {
      EXPECT_EQ(counts.plane_cells, 726'533'964U);
    }
  }
}

// Only a root with several hundred parts of one genus fills the widest batches. Its low rows are enough.
TEST_F(PlanesTestSlow, AgreeOnSampledCellsOfTheWidestBatches) {
  const Position root = at("8 22 36 45");
  std::vector<std::size_t> parts_by_genus(root.genus().value() + 1);
  for_each_oversemigroup(root, [&](const Gaps& gaps) { ++parts_by_genus[gaps.count()]; });
  ASSERT_GT(std::ranges::max(parts_by_genus), plane::kMostBatchWords * kWordBits);
  for (const VectorWidth width : usable_vector_widths()) EXPECT_TRUE(cells_agree({root}, 6, 4000, width, 2));
  // So many threads have the batches narrowed on the way.
  EXPECT_TRUE(cells_agree({root}, 6, 4000, usable_vector_widths().back(), 64));
}

TEST_F(PlanesTest, GiveTheWinningMovesOfFinitePositions) {
  check_property(25, [&] {
    std::vector<Position> positions;
    const Position even = random_half(6, 10).scaled(2);
    for (Number count = draw(1, 3); count > 0; --count) {
      positions.push_back(even.play(2 * draw(1, draw(0, 1) == 0 ? 30 : 300) + 1));
      if (draw(0, 1) == 0) positions.back() = positions.back().play(2 * draw(1, 90) + 1);
    }
    Sieve sieve(context, {any_width(), SieveMethod::planes});
    sieve.expect(positions, true, budget);
    return std::ranges::all_of(positions, [&](const Position& position) {
      const Numbers moves = solve(position, {.engine = Engine::sweep}).winning_moves;
      return sieve.winning_moves(position, budget) == moves &&
             sieve.winning_moves(position, budget, true) ==
                 Numbers(moves.begin(), moves.begin() + !moves.empty());
    });
  });
}

TEST_F(PlanesTest, AnswerCellsWithoutSingleParts) {
  const std::vector<Position> positions{at("12 16 22 41")};
  Sieve sieve(context, {.method = SieveMethod::planes});
  sieve.expect(positions, true, budget);
  EXPECT_EQ(sieve.winning_moves(positions[0], budget),
            solve(positions[0], {.engine = Engine::sweep}).winning_moves);
  EXPECT_EQ(sieve.counts().shapes_tabled, 0U);
}

TEST_F(PlanesTest, GiveTheFactsOfSingleParts) {
  check_property(25, [&] {
    const std::string position = random_half(8, 13).scaled(2).to_string();
    const Moves wanted = std::array{Moves::all, Moves::least, Moves::any}[draw(0, 2)];
    const Sieved plain = sieved(position, {.horizon = 5000, .method = SieveMethod::single_parts});
    const Sieved by_planes =
        sieved(position, {.horizon = 5000, .method = SieveMethod::planes, .wanted = wanted});
    const Fact& all = plain.facts.at(at(position));
    const Fact& found = by_planes.facts.at(at(position));
    expect_no_contradiction(by_planes, plain);
    if (wanted == Moves::all) expect_same_facts(by_planes, plain, position);
    if (wanted == Moves::least && !all.winning_moves.empty()) {
      EXPECT_EQ(found.winning_moves.at(0), all.winning_moves[0]) << position;
      EXPECT_GE(found.decided_to, all.winning_moves[0]) << position;
    }
    return found.outcome == all.outcome && !HasFailure();
  });
}

TEST_F(PlanesTestSlow, StopAtTheAnswerAndSpareWhatIsDecided) {
  const std::string position = "16 20 28 86";
  const Sieved all = sieved(position, {.method = SieveMethod::planes});
  const Sieved any = sieved(position, {.method = SieveMethod::planes, .wanted = Moves::any});
  ASSERT_EQ(any.facts.at(at(position)).outcome, Outcome::N);
  EXPECT_LT(any.counts.plane_cells, all.counts.plane_cells);

  const std::string p_position = "16 26 88";
  Numbers even_moves;
  gaps_of(at(p_position).reduced()).for_each([&](int gap) { even_moves.push_back(2 * gap); });
  const Sieved whole = sieved(p_position, {.horizon = 1024, .method = SieveMethod::planes});
  const Sieved spared =
      sieved(p_position, {.horizon = 1024, .method = SieveMethod::planes, .decided_moves = even_moves});
  EXPECT_EQ(whole.facts.at(at(p_position)).outcome, Outcome::P);
  EXPECT_EQ(spared.facts.at(at(p_position)).decided_to, kEveryMove);
  EXPECT_LT(spared.counts.core_seconds(), whole.counts.core_seconds() / 2);
}

TEST_F(PlanesTest, DoNotGoOnForAQuestionThatNeedsOtherPlanes) {
  Sieve sieve(context, {.method = SieveMethod::planes});
  const auto sieve_to = [&](const Position& half, Row rows) {
    std::vector<Demand> demands;
    for_each_oversemigroup(half, [&](const Gaps& gaps) {
      demands.push_back({&sieve.part(position_of(gaps), budget), rows});
    });
    while (sieve.step(demands, budget)) {
    }
    return sieve.part(half, budget).searched;
  };
  constexpr Row kEarly = 8;
  constexpr Row kLate = 40;
  ASSERT_EQ(sieve_to(at("6 8 11"), kEarly), kEarly);
  EXPECT_GE(sieve_to(at("6 8 13"), kLate), kLate);
  EXPECT_EQ(sieve.part(at("6 8 11"), budget).searched, kEarly);
}

TEST_F(PlanesTestSlow, AreChosenForLargeSievesOnly) {
  EXPECT_EQ(sieved("12 16 22", {}).counts.plane_cells, 0U);
  EXPECT_GT(sieved("16 38 68 72", {.horizon = 10}).counts.plane_cells, 0U);
}

}  // namespace
}  // namespace sylver
