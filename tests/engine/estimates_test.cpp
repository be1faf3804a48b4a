#include <cmath>

#include "engine/cost/sieve_cost.hpp"
#include "engine/cost/sweep_cost.hpp"
#include "support/support.hpp"

namespace sylver {
namespace {

TEST(Estimates, OfShapesAreNearTheirCounts) {
  for (const char* text : {"2 3", "4 7", "5 7 9", "8 13 44", "8 10 11 19"}) {
    const Gaps gaps = gaps_of(at(text));
    EXPECT_NEAR(std::log(estimate_shapes(gaps, 4000) / static_cast<double>(ShapeTree(gaps, SIZE_MAX).size())),
                0, 0.15)
        << text;
  }
}

// The seconds were measured on one thread of an Ice Lake Xeon.
TEST(Estimates, OfVeryTallSweepsAreWithinAFactorOfFour) {
  for (const auto& [text, seconds] :
       {std::pair{"12 15 21 40000", 35.0}, {"15 21 39 17101", 33.0}, {"15 24 27 36 35002", 99.0}})
    EXPECT_NEAR(std::log(estimate_size({{at(text)}}).sweep.core_seconds / seconds), 0, std::log(4)) << text;
}

// Each of these sweeps takes less than a second.
TEST(Estimates, OfDeepButThinSweepsStaySmall) {
  for (const char* text : {"2 16000001", "3 8000000", "3 8000000 8000002", "4 6 8000001"})
    EXPECT_LT(estimate_size({{at(text)}}).sweep.core_seconds, 60) << text;
}

TEST(Estimates, OfOneEvenPartAreBelowThoseOfItsSieve) {
  for (const char* text : {"4 7", "6 8 11", "8 13 44", "8 20 53"}) {
    EXPECT_GT(seconds_to_sieve_alone(at(text)), 0) << text;
    EXPECT_LT(seconds_to_sieve_alone(at(text)), estimate_sieve(at(text)).core_seconds / 5) << text;
  }
  EXPECT_GT(seconds_to_sieve_alone(at("1000 1001")), kHopelessSeconds);
}

TEST(Estimates, OfASieveLeaveOutWhatIsDone) {
  MemoryAccount memory;
  const SearchContext context{memory};
  const Budget budget(context, std::nullopt);
  Sieve sieve(context, {});
  const auto is_done = [&](const Gaps& gaps) { return sieve.holds(gaps); };
  const Position even_part = at("6 8 11");
  EXPECT_GT(estimate_sieve(even_part, is_done).core_seconds, 0);
  for (const std::vector<Demand> demands{{&sieve.part(even_part, budget), 64}};
       sieve.step(demands, budget);) {
  }
  EXPECT_EQ(estimate_sieve(even_part, is_done).core_seconds, 0);
}

}  // namespace
}  // namespace sylver
