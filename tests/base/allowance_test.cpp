#include "base/machine/allowance.hpp"

#include "support/support.hpp"

namespace sylver {
namespace {

using Allowance = InFolder;

TEST_F(Allowance, IsTheLeastOfSlurmAndTheCgroups) {
  std::filesystem::create_directories("proc/self");
  std::filesystem::create_directories("sys/fs/cgroup/job/step");
  write("proc/self/cgroup", "0::/job/step\n");
  write("sys/fs/cgroup/job/step/memory.max", "max\n");
  write("sys/fs/cgroup/job/memory.max", "300000000\n");
  write("sys/fs/cgroup/job/cpu.max", "100000 100000\n");
  EXPECT_EQ(allowed_memory("."), 300'000'000U);
  EXPECT_EQ(allowed_threads("."), 1);
  write("sys/fs/cgroup/job/step/memory.high", "250000000\n");
  EXPECT_EQ(allowed_memory("."), 250'000'000U);

  setenv("SLURM_MEM_PER_NODE", "4000", 1);
  setenv("SLURM_MEM_PER_CPU", "200", 1);
  setenv("SLURM_CPUS_PER_TASK", "1", 1);
  EXPECT_EQ(allowed_memory("."), 200U << 20);
  EXPECT_EQ(allowed_threads("nowhere"), 1);
  for (const char* name : {"SLURM_MEM_PER_NODE", "SLURM_MEM_PER_CPU", "SLURM_CPUS_PER_TASK"}) unsetenv(name);
}

}  // namespace
}  // namespace sylver
