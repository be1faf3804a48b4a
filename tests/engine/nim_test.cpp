#include "engine/nim/nim_table.hpp"
#include "engine/reference/reference_solver.hpp"
#include "support/support.hpp"

namespace sylver {
namespace {

TEST(NimValues, AgreeWithTheReferenceOnEveryKernel) {
  MemoryAccount memory;
  const SearchContext context{memory};
  const Budget budget(context, std::nullopt);
  std::vector<Position> positions = semigroups_to_genus(11);
  std::erase_if(positions, [](const Position& position) { return !position.contains(8); });
  const Region region{positions};
  const std::vector<KernelKind> kernels = kernels_for(RegionGaps::of(region, memory));
  ASSERT_EQ(kernels.size(), 4U);
  ReferenceSolver reference(budget);
  for (const KernelKind kernel : kernels) {
    for (const bool portable : {false, true}) {
      const std::unique_ptr<NimTable> table = make_nim_table(region, memory, {kernel, portable});
      table->run(budget);
      for (const Position& position : positions)
        ASSERT_EQ(table->value(gaps_of(position)), reference.nim_value(position)) << position;
    }
  }
}

// OEIS A046671.
TEST(NimValues, OfThreeAndN) {
  Numbers values;
  for (const Number n : {4, 5, 7, 8, 10, 11, 13, 14, 16})
    values.push_back(solve(Position({3, n}), {.moves = Moves::none, .nim = true}).nim_value.value_or(-1));
  EXPECT_THAT(values, ElementsAre(2, 3, 4, 6, 7, 8, 9, 11, 12));
}

TEST(NimValues, ALimitKeepsTheOutcomeAndTheEasyRows) {
  const std::vector<Verdict> verdicts =
      solve({at("12 13"), at("12..18"), at("4 6")}, {.nim = true}, {.threads = 1, .memory_bytes = 1'500'000});
  EXPECT_TRUE(verdicts[0].moves_complete && !verdicts[0].nim_value && verdicts[0].limit == Limit::memory)
      << verdicts[0];
  EXPECT_EQ(verdicts[1].nim_value,
            solve(at("12..18"), {.nim = true, .engine = Engine::reference}).nim_value.value());
  EXPECT_TRUE(!verdicts[2].nim_value && verdicts[2].limit == Limit::none);
}

TEST(KnownValuesSlow, NimValuesOfCoprimePairs) {
  const auto rows = known_values("computed/coprime-pairs.tsv");
  SKIP_WITHOUT(rows);
  for (const auto& row : rows)
    EXPECT_EQ(solve(at(row.at("position")), {.nim = true}).nim_value, std::stoll(row.at("nim_value")));
}

}  // namespace
}  // namespace sylver
