// Sieves in less memory than their cells take, and large sieves on several shards.
#include <algorithm>

#include <fmt/format.h>

#include "bench.hpp"

namespace sylver {

void memory_suite(Bench& bench) {
  const std::string position = "16,44,72,94";
  const Measurement free = bench.solve(position, 2, " is P");
  bench.report("`{16,44,72,94}` with free memory, two threads", free);
  for (const Words& flags :
       {Words{"--memory", "802M"}, Words{"--memory", "200M", "--scratch", bench.scratch("packs")}}) {
    const Measurement cramped = bench.solve(position, 2, " is P", flags);
    bench.report(
        fmt::format("With `--memory {}` and {}", flags[1], flags.size() > 2 ? "a scratch folder" : "no disk"),
        cramped,
        fmt::format("{:.2f} times as long, and {:.2f} times the processor time",
                    cramped.seconds / free.seconds, cramped.core_seconds / free.core_seconds));
  }
}

// The shards run one after another, each with no facts from the others, as if they all started at once.
void even_shards_suite(Bench& bench) {
  constexpr int kShards = 4;
  const std::string job =
      "[[table]]\nname = 't'\nkind = 'list'\npositions = ['16,40,44,66', '16,36,40,78', '16,38,56,60', "
      "'16,40,52,54']\n";
  const Measurement whole = bench.run(job, 1, " 0 unknown");
  bench.report("Four even positions in one process", whole);
  double total = 0;
  double slowest = 0;
  for (int index = 0; index < kShards; ++index) {
    const Measurement shard = bench.sylver(
        {"run", bench.scratch("job.toml"), "--output", bench.scratch(fmt::format("even-{}.h5", index)),
         "--threads", "1", "--shard", fmt::format("{}/{}", index, kShards)},
        "This shard");
    total += shard.seconds;
    slowest = std::max(slowest, shard.seconds);
  }
  bench.report("On four shards, together", {total, 0, ""},
               fmt::format("{:.2f} times the whole; the slowest takes {:.2f} of it", total / whole.seconds,
                           slowest / whole.seconds));
}

}  // namespace sylver
