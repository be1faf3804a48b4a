#include "base/machine/instruction_set.hpp"
#include "base/text/strings.hpp"
#include "search/consult.hpp"
#include "search/planner.hpp"
#include "search/search.hpp"
#include "search/sweeps.hpp"
#include "support/support.hpp"

namespace sylver {
namespace {

TEST(Cutting, KeepsEveryRowAndShortensTheLongestPart) {
  // Each has a large region of its own, so parting them adds little work.
  const std::vector<Position> positions{at("12 43"), at("12 47"), at("12 49"), at("12 53")};
  const SearchOptions options{.engine = Engine::sweep};
  const WorkGroup whole = plan_rows(positions, all_rows(positions.size()), options).at(0);
  ASSERT_EQ(whole.rows.size(), positions.size());
  const std::vector<WorkGroup> parts = cut_group(positions, whole, options, whole.cost.core_seconds / 4);
  EXPECT_GT(parts.size(), 1U);
  Rows rows;
  double total = 0;
  for (const WorkGroup& part : parts) {
    EXPECT_LT(part.cost.core_seconds, 0.9 * whole.cost.core_seconds);
    total += part.cost.core_seconds;
    rows.insert(rows.end(), part.rows.begin(), part.rows.end());
  }
  EXPECT_THAT(rows, testing::UnorderedElementsAre(0, 1, 2, 3));
  EXPECT_LE(total, 1.7 * whole.cost.core_seconds);
  EXPECT_EQ(cut_group(positions, whole, options, whole.cost.core_seconds).size(), 1U);
}

TEST(Cutting, LeavesRowsThatFollowFromOnePositionTogether) {
  const std::vector<Position> positions{at("11 13"), at("11 13 119"), at("11 13 108"), at("11 13 106")};
  const WorkGroup whole = plan_rows(positions, all_rows(positions.size()), {}).at(0);
  EXPECT_EQ(cut_group(positions, whole, {}, whole.cost.core_seconds / 4).size(), 1U);
}

TEST(Planning, EveryRowGetsItsOutcomeBeforeAnyGetsItsList) {
  // Each list is far out of reach, though a theorem or a small move gives the outcome.
  const std::vector<Position> positions{at("20 22 26"), at("21 23"), at("16 20"), at("12 21"), at("4 5 11")};
  const std::stop_source stop;
  MemoryAccount memory;
  const SearchContext context{memory, stop.get_token()};
  const SearchOptions options{.time_limit = std::nullopt};
  FactBase facts;
  Workload work(positions, all_rows(positions.size()), facts, options);
  const auto starts = [&](const WorkGroup& group) {
    if (group.goal == Goal::moves) stop.request_stop();
  };
  EXPECT_THROW(Search(facts, options, context).answer(work, {starts}), Stopped);
  for (const Position& position : positions)
    EXPECT_NE(look_up(position, facts, true).fact.outcome, Outcome::unknown) << position;
}

TEST(Planning, ThePartsOfAFailedGroupCostNoMoreThanTheyAreGivenTogether) {
  std::vector<Position> positions;
  for (Number n = 41; n < 400; n += 2) positions.push_back(Position({4, n}));
  const SearchOptions options;
  const double whole = estimate_size({positions}).sweep.core_seconds;
  Planner planner(positions, options, [](std::uint32_t) { return true; });
  planner.add_again({Method::sweep}, all_rows(positions.size()), {whole, whole / 3});
  double spent = 0;
  while (const std::optional<WorkGroup> part = planner.next({})) spent += part->cost.core_seconds;
  EXPECT_GT(spent, 0);
  EXPECT_LE(spent, whole / 3);
}

TEST(NoKnownMethod, IsTheLimitOnceEveryMoveThatCanBeNamedIsRefuted) {
  FactBase facts;
  facts.add_own(at("12 21 27"), {.decided_to = kLargestNumber});
  MemoryAccount memory;
  const SearchContext context{memory};
  const SearchOptions options{.max_move = std::nullopt};
  const Verdict verdict = Search(facts, options, context).solve(std::vector{at("12 21 27")}).front();
  EXPECT_EQ(verdict.outcome, Outcome::unknown);
  EXPECT_EQ(verdict.limit, Limit::no_known_method);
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
