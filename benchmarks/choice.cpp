// Whether the engine that is chosen automatically is the better one, and whether cost follows the
// P-positions.
#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "bench.hpp"

namespace sylver {

namespace {

// Runs the job as `shards` processes, one after another. Infinite if they are not done within `most_seconds`.
double seconds_by(Bench& bench, const std::string& engine, const std::string& job, int shards,
                  double most_seconds) {
  double seconds = 0;
  for (int index = 0; index < shards; ++index) {
    Words command{"run",
                  bench.write("job.toml", job),
                  "--output",
                  bench.scratch(fmt::format("{}-{}.h5", engine, shards)),
                  "--overwrite",
                  "--threads",
                  "2",
                  "--engine",
                  engine,
                  "--stop-after",
                  fmt::format("{:.2f}s", most_seconds - seconds + 0.2)};
    if (shards > 1) command.insert(command.end(), {"--shard", fmt::format("{}/{}", index, shards)});
    const Measurement run = bench.sylver(command, "");
    seconds += run.seconds;
    if (run.exit_status != 0 || seconds > most_seconds) return HUGE_VAL;
  }
  return seconds;
}

void compare_engines(Bench& bench, const std::string& work, const std::string& keys, int shards = 1) {
  constexpr double kHour = 3600;
  const std::string job = "[[table]]\nname = 't'\n" + keys + "\n";
  const double automatic = seconds_by(bench, "auto", job, shards, kHour);
  // An engine that is slower than the automatic choice need not finish.
  const double by_sweep = seconds_by(bench, "sweep", job, shards, automatic);
  const double by_sieve = seconds_by(bench, "sieve", job, shards, std::min(automatic, by_sweep));
  bench.report(work, {automatic, 0, ""},
               std::isinf(std::min(by_sweep, by_sieve))
                   ? "quicker than either"
                   : fmt::format("{:.2f} times the better, the {}", automatic / std::min(by_sweep, by_sieve),
                                 by_sweep < by_sieve ? "sweep" : "sieve"));
}

}  // namespace

void choice_suite(Bench& bench) {
  const auto family = [](const std::string& position, const std::string& loops) {
    return fmt::format("kind = 'family'\nposition = '{}'\nfor = [{}]\nwhere = 'gcd == 1'", position, loops);
  };
  compare_engines(bench, "`{4,n}` to 401", family("{4, n}", "'n = 5..401'"));
  compare_engines(bench, "`{6,n}` to 151", family("{6, n}", "'n = 7..151'"));
  compare_engines(bench, "`{m,n}`, m from 7 to 12, n to 40", family("{m, n}", "'m = 7..12', 'n = m+1..40'"));
  compare_engines(bench, "`{6,a,b}` to 120", family("{6, a, b}", "'a = 7..119', 'b = a+1..120'"));
  compare_engines(bench, "`{4,a,b}`, a to 181, b to 3a", family("{4, a, b}", "'a = 5..181', 'b = a+1..3a'"));
  compare_engines(bench, "`{8,30,34,n}` to 901", family("{8, 30, 34, n}", "'n = 3..901'"));
  compare_engines(bench, "`{12,16,22,n}` to 601", family("{12, 16, 22, n}", "'n = 3..601'"));
  compare_engines(bench, "Quiet ends to the Frobenius number 71", "kind = 'quiet-end'\nfrobenius = '1..71'");
  compare_engines(bench, "`configs/overnight.toml`", kOvernightFamily);
  compare_engines(bench, "The same in 8 shards", kOvernightFamily, 8);
}

void tall_suite(Bench& bench) {
  for (const auto& [position, winner] :
       {std::pair{"5,251", "242"}, {"4,1601", "4115"}, {"12,15,21,3232", "3185"}}) {
    bench.beside_release(fmt::format("`{{{}}}`", position),
                         [&, text = position, move = winner] { return bench.solve(text, 1, move); });
  }
  bench.beside_release("`{12,21,27}`, every move to 6000", [&] {
    return bench.solve("12,21,27", 1, "up to 6000", {"--max-move", "6000"});
  });
  bench.beside_release("`{12,15,21}`, every move to 22000", [&] {
    return bench.solve("12,15,21", 1, "up to 22000", {"--max-move", "22000"});
  });
  for (const int last : {201, 601, 2001})
    bench.report(
        fmt::format("`{{4,a}}` for odd a to {}", last),
        bench.run(
            fmt::format(
                "[[table]]\nname = 't'\nkind = 'family'\nposition = '{{4, a}}'\nfor = 'a = 5..{} step 2'",
                last),
            1, " 0 unknown"));
}

}  // namespace sylver
