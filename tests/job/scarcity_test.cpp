// Too few threads, too little disk, and memory that is measured as a cluster measures it.
#include <random>

#include "base/budget/budget.hpp"
#include "engine/shelf/scratch_folder.hpp"
#include "search/resources.hpp"
#include "support/jobs.hpp"

namespace sylver {
namespace {

using Scarcity = Resuming;
using ScarcitySlow = Resuming;

// A sanitizer has its own way of starting threads, and its own memory.
#ifndef SYLVER_SANITIZED
TEST_F(Scarcity, ASearchRunsOnTheThreadsThatCanBeStarted) {
  const Finished finished = in_shell("MOST_THREADS=6 $FAULTY $SYLVER solve 16 19 --threads 16").wait();
  EXPECT_EQ(finished.status, 0) << finished.out;
}

TEST_F(Scarcity, AValidProofIsCheckedOnTheThreadsThatCanBeStarted) {
  for (const std::string before : {"MOST_THREADS=2 $FAULTY", "OMP_STACKSIZE=1G"}) {
    const Finished finished =
        in_shell(before + " $SYLVER-check $SOURCE/tests/fixtures/proof-1.h5 --threads 64 --memory 1G").wait();
    EXPECT_EQ(finished.status, 0) << finished.out;
    EXPECT_THAT(finished.out, HasSubstr("Verified"));
  }
}

TEST_F(Scarcity, MemoryThatNobodyReservedCountsAgainstTheLimit) {
  constexpr std::uint64_t kLimit = 64 << 20;
  MemoryAccount memory(kLimit);
  EXPECT_EQ(limit_of([&] { const Reservation fits(memory, kLimit / 2); }), Limit::none);
  const std::vector<char> unreserved(MemoryAccount::kAllowance + kLimit, 1);
  EXPECT_EQ(limit_of([&] { const Reservation does_not(memory, kLimit / 2); }), Limit::memory);
}
#endif

TEST_F(Scarcity, ALimitLeavesRoomForTheProgramAndAHigherOneNeverGivesLess) {
  const auto for_searches = [](std::uint64_t mebibytes) {
    std::uint64_t limit = 0;
    with_resources({.resources = {.threads = 1, .memory_bytes = mebibytes << 20}},
                   [&](const SearchContext& context) { limit = context.memory.limit(); });
    return limit >> 20;
  };
  EXPECT_EQ(for_searches(16), 16);
  EXPECT_EQ(for_searches(1024), 768);
  EXPECT_EQ(for_searches(17 << 10), (17 << 10) - 256);
  for (std::uint64_t mebibytes = 16; mebibytes < 2048; mebibytes += 16)
    EXPECT_LT(for_searches(mebibytes), for_searches(mebibytes + 16));
}

TEST_F(Scarcity, AShelfInMemoryCountsAsMemory) {
  std::string folder = "/dev/shm/sylver-test-XXXXXX";
  if (mkdtemp(folder.data()) == nullptr) GTEST_SKIP() << "there is no file system in memory";
  ScratchFolder shelf({.folder = folder});
  const std::unique_ptr<Drawer> drawer = shelf.open_drawer("test");
  const std::shared_ptr<DrawerFile> file = drawer->create();
  const bool is_put = file->write(0, std::vector<std::uint64_t>(1 << 20));
  fs::remove_all(folder);
  ASSERT_TRUE(is_put);
  MemoryAccount memory(12 << 20, &shelf);
  EXPECT_EQ(limit_of([&] { const Reservation too_much(memory, 8 << 20); }), Limit::memory);
}

TEST_F(ScarcitySlow, UnderAQuotaWhatCanBeComputedAgainMakesWay) {
  write("job.toml", list_of("'16 26 88'"));
  // The second starts with the quota filled by an earlier run.
  for (const char* before : {"",
                             "rm -r results; mkdir -p results/job.h5.work/packs; "
                             "head -c 2M /dev/zero >results/job.h5.work/packs/pack-whole.0.sieve;"}) {
    const Finished finished =
        in_shell(before +
                 std::string("QUOTA=2000000 $FAULTY $SYLVER run job.toml --save-every 0.1s --strict"))
            .wait();
    EXPECT_EQ(finished.status, 0) << finished.out;
    EXPECT_THAT(finished.out, Not(HasSubstr("Success")));
  }
}

}  // namespace
}  // namespace sylver
