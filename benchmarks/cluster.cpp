#include <algorithm>

#include <fmt/format.h>

#include "bench.hpp"

namespace sylver {

void shards_suite(Bench& bench) {
  constexpr int kShards = 8;
  const std::string family =
      fmt::format("[slurm]\nshards = {}\n[[table]]\nname = 't'\n{}", kShards, kOvernightFamily);
  const Measurement whole = bench.run(family, 2, "and 0 unknown");
  bench.report("The family of `configs/overnight.toml`, one process, two threads", whole);

  const Words job{bench.scratch("job.toml"), "--output", bench.scratch("sharded.h5")};
  Measurement total = bench.sylver({"status", job[0], job[1], job[2], "--submission", "store"}, "");
  const double planning = total.seconds;
  Measurement slowest;
  for (int index = 0; index < kShards; ++index) {
    const Measurement shard = bench.sylver({"run", job[0], job[1], job[2], "--overwrite", "--threads", "2",
                                            "--shard", fmt::format("{}/{}", index, kShards)},
                                           "This shard");
    total = {total.seconds + shard.seconds, std::max(total.mebibytes, shard.mebibytes), ""};
    if (shard.seconds > slowest.seconds) slowest = shard;
  }
  bench.sylver({"merge", job[0], job[1], job[2]},
               whole.output.substr(whole.output.find("positions, of which"), 40));
  bench.report("Its plan and its 8 shards together", total,
               fmt::format("{:.2f} times one process", total.seconds / whole.seconds));
  bench.report("The slowest of them", slowest,
               fmt::format("{:.2f} times the mean", slowest.seconds * kShards / (total.seconds - planning)));
}

void bulk_suite(Bench& bench) {
  const auto beside_release = [&](const std::string& work, const std::string& keys,
                                  const std::string& expected) {
    bench.beside_release(work, [&] { return bench.run("[[table]]\nname = 't'\n" + keys, 1, expected); });
  };
  beside_release("10^6 rows that a theorem decides",
                 "kind = 'family'\nposition = '{2, 2n+1}'\nfor = 'n = 2..1000001'\nmoves = 'none'",
                 "1,000,000 N");
  beside_release("The census to genus 35", "kind = 'census'\ngenus = '1..35'\nkeep = 'counts'",
                 "and 0 unknown");
}

void checkpoints_suite(Bench& bench) {
  const auto with_and_without = [&](const std::string& work, const std::string& keys) {
    const std::string job = bench.write("job.toml", "[[table]]\nname = 't'\nkind = 'list'\n" + keys);
    const auto run = [&](const std::string& interval) {
      return bench.sylver({"run", job, "--output", bench.scratch("job.h5"), "--overwrite", "--threads", "2",
                           "--save-every", interval},
                          "0 unknown");
    };
    const Measurement without = run("1d");
    const Measurement with = run("1s");
    bench.report(work + ", saving as often as it may", with,
                 fmt::format("{:.2f} times the run without", with.seconds / without.seconds));
  };
  with_and_without("`{23,24}` by the sweep", "positions = ['23,24']");
  with_and_without("`{16,38,68,72}` by the sieve", "positions = ['16,38,68,72']\nmoves = 'any'");
}

}  // namespace sylver
