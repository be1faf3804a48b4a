#include "base/machine/running_clock.hpp"

#include <csignal>
#include <thread>

#include <sys/wait.h>
#include <unistd.h>

#include "support/support.hpp"

namespace sylver {
namespace {

TEST(RunningClockSlow, StandsStillWhileTheProcessIsSuspended) {
  using namespace std::chrono_literals;
  const pid_t child = fork();
  if (child == 0) {
    const RunningClock::time_point start = RunningClock::now();
    raise(SIGSTOP);
    std::this_thread::sleep_for(200ms);
    _exit(RunningClock::now() - start < 2s ? 0 : 1);
  }
  int status = 0;
  ASSERT_EQ(waitpid(child, &status, WUNTRACED), child);
  std::this_thread::sleep_for(2s);
  kill(child, SIGCONT);
  ASSERT_EQ(waitpid(child, &status, 0), child);
  EXPECT_EQ(status, 0);
}

}  // namespace
}  // namespace sylver
