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
  expect_counts({"11 13", Moves::all, {0, 1, 1234, 0}});
  expect_counts({"14 15", Moves::any, {0, 1, 15887, 0}});
}

TEST(PinnedSearch, OfInfinitePositions) {
  expect_counts({"12 16 22", Moves::all, {1, 0, 0, 4608}});
  expect_counts({"16 22", Moves::any, {9, 6, 9683, 4096}});
  expect_counts({"9 15", Moves::any, {3, 3, 20, 0}});
}

// This one ends in planes.
TEST(PinnedSearchSlow, OfAReplyTo16) { expect_counts({"16 30", Moves::any, {30, 24, 2'453'721, 113'578}}); }

}  // namespace
}  // namespace sylver
