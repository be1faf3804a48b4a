// The public class Solver. The Python tests try it further.
#include "support/support.hpp"

namespace sylver {
namespace {

using PublicSolver = InFolder;

TEST_F(PublicSolver, KeepsItsFactsAndSavesThemAtItsEnd) {
  const Position long_position = at("8 10 22");
  Request few_moves;
  few_moves.set("max_move", "5");
  ASSERT_EQ(Solver().solve(long_position, few_moves).outcome, Outcome::unknown);
  {
    Solver solver("facts");
    EXPECT_EQ(solver.solve(long_position), solve(long_position));
    EXPECT_EQ(solver.solve(long_position, few_moves).outcome, Outcome::P);
  }
  EXPECT_EQ(Solver("facts").explain(long_position, few_moves).verdict.outcome, Outcome::P);
}

TEST_F(PublicSolver, ProvesAndVerifies) {
  Solver solver;
  EXPECT_THAT(solver.prove(at("4 5"), {"proof.h5"}).statement, HasSubstr("won by 11"));
  EXPECT_TRUE(verify("proof.h5").is_valid);
  EXPECT_THROW(solver.prove(at("8 30 34"), {"none.h5"}, {.search = {.max_move = 50}}), NotProved);
  EXPECT_THAT(input_error_of([] { Request().set("max_mov", "5"); }), HasSubstr("max_move"));
}

TEST_F(PublicSolver, ReadsColumnsAsRowsAreRead) {
  run("[[table]]\nname = 't'\nkind = 'census'\ngenus = '1..19'\nmoves = 'none'");
  const std::vector<ResultColumn> columns = read_columns("results/job.h5", "t");
  ASSERT_EQ(columns.front().name, "position");
  const ResultColumn& positions = columns.front();
  std::size_t row = 0;
  std::size_t same = 0;
  read_table("results/job.h5", "t", [&](const TableRow& cells) {
    const Numbers generators(positions.values.begin() + positions.offsets.at(row),
                             positions.values.begin() + positions.offsets.at(row + 1));
    same += generators == std::get<Numbers>(cells.at("position")) ? 1 : 0;
    ++row;
  });
  EXPECT_EQ(same, positions.offsets.size() - 1);
}

}  // namespace
}  // namespace sylver
