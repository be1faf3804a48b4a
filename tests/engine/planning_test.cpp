#include "engine/infinite/inquiry.hpp"
#include "engine/planner.hpp"
#include "engine/trie/trie_sweep.hpp"
#include "engine/verdicts.hpp"
#include "machine/instruction_set.hpp"
#include "support/support.hpp"
#include "text/strings.hpp"

namespace sylver {
namespace {

TEST(Cutting, KeepsEveryRowAndShortensTheLongestPart) {
  // Each has a large region of its own, so parting them adds little work.
  const std::vector<Position> positions{at("12 49"), at("12 53"), at("12 55"), at("12 59")};
  const SearchOptions options{.engine = Engine::sweep};
  const WorkGroup whole = plan_groups(positions, options).at(0);
  ASSERT_EQ(whole.rows.size(), positions.size());
  const std::vector<WorkGroup> parts = cut_group(positions, whole, options, whole.cost / 4);
  EXPECT_GT(parts.size(), 1U);
  Rows rows;
  double total = 0;
  for (const WorkGroup& part : parts) {
    EXPECT_LT(part.cost, 0.9 * whole.cost);
    total += part.cost;
    rows.insert(rows.end(), part.rows.begin(), part.rows.end());
  }
  EXPECT_THAT(rows, testing::UnorderedElementsAre(0, 1, 2, 3));
  EXPECT_LE(total, 1.7 * whole.cost);
  EXPECT_EQ(cut_group(positions, whole, options, whole.cost).size(), 1U);
}

TEST(Cutting, LeavesRowsThatFollowFromOnePositionTogether) {
  const std::vector<Position> positions{at("11 13"), at("11 13 119"), at("11 13 108"), at("11 13 106")};
  const WorkGroup whole = plan_groups(positions, {}).at(0);
  EXPECT_EQ(cut_group(positions, whole, {}, whole.cost / 4).size(), 1U);
}

TEST(TrieOverflow, GoesOnInTheLayers) {
  MemoryAccount memory;
  const SearchContext context{memory};
  const Budget budget(context, std::nullopt);
  const Region region{{at("12 17")}};
  constexpr NodeIndex kFewNodes = 1 << 13;
  EXPECT_EQ(limit_of([&] { make_trie_sweep(region, memory, false, kFewNodes)->run(budget); }), Limit::size);
  std::unique_ptr<Sweep> overflowed;
  sweep_region(region, budget, false, overflowed, SweepOrder::any, kFewNodes);
  EXPECT_GT(overflowed->counts().looked_up, 0U) << "a trie looks nothing up";
  EXPECT_EQ(overflowed->winning_moves(gaps_of(at("12 17")), budget), solve(at("12 17")).winning_moves);
}

TEST(NoKnownMethod, IsTheLimitOnceEveryMoveThatCanBeNamedIsRefuted) {
  Inquiry inquiry(at("8 30 34"), Moves::any, {.max_move = std::nullopt});
  inquiry.take({.odd_moves_to = kLargestNumber}, true);
  EXPECT_EQ(inquiry.verdict(Limit::none).outcome, Outcome::unknown);
  EXPECT_EQ(inquiry.verdict(Limit::none).limit, Limit::no_known_method);
}

TEST(Verdicts, OnlyCoherentOnesPass) {
  EXPECT_TRUE(is_coherent(complete_verdict({4, 9}, Reason::sweep, Moves::all)));
  EXPECT_FALSE(is_coherent({.outcome = Outcome::N, .winning_moves = {9, 4}, .reason = Reason::sweep}));
  EXPECT_FALSE(is_coherent({.outcome = Outcome::P, .reason = Reason::sweep}));
  EXPECT_FALSE(is_coherent({}));
}

#ifdef SYLVER_SANITIZED
TEST(Assertions, AreOnInTheSanitizedBuild) {
  MemoryAccount memory;
  EXPECT_DEATH(Reservation(memory).release(1), "bytes <= bytes_");
}
#endif

#ifdef __x86_64__
TEST(InstructionSets, EveryFeatureThatIsUsedIsTestedFor) {
  Words tested;
  for (const auto& [name, is_present] : Avx2::features()) tested.emplace_back(name);
  EXPECT_THAT(tested, testing::UnorderedElementsAreArray(split(SYLVER_AVX2_FEATURES, ',')));
}
#endif

}  // namespace
}  // namespace sylver
