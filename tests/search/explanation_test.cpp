#include "support/support.hpp"

namespace sylver {
namespace {

Json explained(Words words) {
  words.insert(words.begin(), {"explain", "--json"});
  const Finished finished = sylver(words);
  EXPECT_EQ(finished.status, 0) << finished.error;
  return finished.rows().at(0);
}

TEST(ExplanationsSlow, TwelveAndTwentySevenIsOpenAtFourMoves) {
  const Json all = explained({"12 27", "--max-move", "200"});
  EXPECT_EQ(all["outcome"], "unknown");
  EXPECT_EQ(all["p_is_provable"], true);
  Numbers open;
  for (const Json& move : all["open"]) {
    open.push_back(move["move"]);
    EXPECT_GT(move["core_seconds"], 0);
    EXPECT_LT(move["core_seconds"], 100) << move;
    EXPECT_GT(move["memory_bytes"], 0);
  }
  EXPECT_THAT(open, testing::UnorderedElementsAre(21, 30, 42, 45));
}

TEST(Explanations, EveryAnswerReachesAPPosition) {
  const Json all = explained({"8 14"});
  EXPECT_EQ(all["outcome"], "P");
  EXPECT_THAT(all["open"], IsEmpty());
  ASSERT_GT(all["refuted"].size(), 20U);
  for (const Json& refuted : all["refuted"]) {
    if (refuted["answer"].is_null()) continue;
    EXPECT_EQ(solve(Position({8, 14, refuted["move"], refuted["answer"]})).outcome, Outcome::P) << refuted;
  }
  EXPECT_EQ(all["refuted"][0], Json({{"move", 2}, {"answer", 3}}));
}

TEST(Explanations, SayWhereNoMethodCouldProveP) {
  for (const char* position : {"16", "12 21 27"})
    EXPECT_EQ(explained({position, "--time-limit", "50ms"})["p_is_provable"], false) << position;
  EXPECT_EQ(explained({"8 30 34", "--max-move", "99"})["p_is_provable"], true);
  EXPECT_THAT(sylver({"explain", "16", "--time-limit", "50ms"}).out,
              HasSubstr("No method that we have could prove it P"));
}

}  // namespace
}  // namespace sylver
