// What the search does for a fixed workload. If one of these counts changes, so has the method: that may be
// right, but it has to be deliberate. Run the benchmark suites `answers` and `choice` before pinning new
// ones.
#include "base/machine/parallel.hpp"
#include "search/search.hpp"
#include "support/support.hpp"

namespace sylver {
namespace {

struct Pinned {
  const char* position;
  Moves wanted;
  /// Steps, sweeps, their P-positions, and rows of sieves.
  std::array<std::uint64_t, 4> counts;
};

void expect_counts(const Pinned& pinned) {
  for (const auto& [threads, is_portable] : {std::pair(1, false), {3, true}}) {
    MemoryAccount memory;
    WorkCounts counts;
    const SearchOptions options{
        .moves = pinned.wanted, .max_move = 1000, .time_limit = std::nullopt, .portable = is_portable};
    with_threads(threads, [&] {
      solve_afresh(std::vector{at(pinned.position)}, options, {.memory = memory, .counts = &counts});
    });
    EXPECT_EQ((std::array{counts.steps.load(), counts.sweeps.load(), counts.swept_p_positions.load(),
                          counts.sieve_rows.load()}),
              pinned.counts)
        << pinned.position << " on " << threads << " threads";
  }
}

TEST(PinnedSearch, OfFinitePositions) {
  expect_counts({"11 13", Moves::all, {}});
  expect_counts({"14 15", Moves::any, {}});
}

TEST(PinnedSearch, OfInfinitePositions) {
  expect_counts({"12 16 22", Moves::all, {}});
  expect_counts({"16 22", Moves::any, {}});
  expect_counts({"9 15", Moves::any, {}});
}

// This one ends in planes.
TEST(PinnedSearchSlow, OfAReplyTo16) { expect_counts({"16 30", Moves::any, {}}); }

}  // namespace
}  // namespace sylver
