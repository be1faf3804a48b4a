// File systems and kernels that do not show who is at work.
#include "job/store/presence.hpp"

#include <csignal>

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "support/jobs.hpp"

namespace sylver {
namespace {

using Presences = Resuming;

fs::path scratch_elsewhere(std::chrono::minutes silence) {
  // No process here has this number.
  fs::path scratch = "work/scratch-shard-1-of-2@elsewhere@2147483647@0badf00d";
  fs::create_directories(scratch);
  fs::last_write_time(scratch, fs::file_time_type::clock::now() - silence);
  return scratch;
}

TEST_F(Presences, AProcessInAnotherNamespaceLivesWhileItBeatsAndKeepsItsFilesForLonger) {
  using std::chrono::minutes;
  for (const auto& [silence, is_alive, is_kept] :
       {std::tuple{minutes(0), true, true}, {minutes(600), false, true}, {minutes(20'000), false, false}}) {
    const fs::path scratch = scratch_elsewhere(silence);
    Presence own("work", "shard-0-of-2", [] { FAIL(); });
    EXPECT_EQ(is_at_work("work", "shard-1-of-2"), is_alive);
    EXPECT_EQ(own.leave_as_last(), !is_alive);
    EXPECT_EQ(fs::exists(scratch), is_kept);
  }
}

TEST_F(Presences, TheWaitForALockEndsOnceItsHolderIsSilent) {
  scratch_elsewhere({});
  const int dead_nodes = open("work/lock-shard-1-of-2", O_RDWR | O_CREAT, 0666);
  ASSERT_EQ(flock(dead_nodes, LOCK_EX), 0);
  int waits = 0;
  const Presence own("work", "shard-1-of-2", [&] {
    if (++waits == 20) scratch_elsewhere(std::chrono::minutes(10));
  });
  close(dead_nodes);
  EXPECT_GE(waits, 20);
}

TEST_F(Presences, StatusIsTrueWhereALockHoldsOnOneNodeOnly) {
  write("job.toml", list_of("'16'"));
  Process shard = in_shell("FLOCK_ERRNO=0 exec $FAULTY $SYLVER run job.toml --shard 0/1 --threads 1");
  while (!fs::exists(fs::path(kWork) / "plan.h5")) shard.signal_after(std::chrono::milliseconds(5), 0);
  EXPECT_THAT(sylver({"status", "job.toml"}).out, HasSubstr("running"));
  shard.signal_after({}, SIGKILL);
  shard.wait();
  EXPECT_THAT(sylver({"status", "job.toml"}).out, HasSubstr("stopped"));
}

}  // namespace
}  // namespace sylver
