// Whether the engine that is chosen automatically is the better one, and whether cost follows the
// P-positions.
#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "bench.hpp"

namespace sylver {

void choice_suite(Bench& bench) {
  const auto family = [](const std::string& position, const std::string& loops) {
    return fmt::format("kind = 'family'\nposition = '{}'\nfor = [{}]\nwhere = 'gcd == 1'", position, loops);
  };
  for (const auto& [work, keys] : std::vector<std::pair<std::string, std::string>>{
           {"`{4,n}` to 401", family("{4, n}", "'n = 5..401'")},
           {"`{6,n}` to 151", family("{6, n}", "'n = 7..151'")},
           {"`{m,n}`, m from 7 to 12, n to 40", family("{m, n}", "'m = 7..12', 'n = m+1..40'")},
           {"`{6,a,b}` to 120", family("{6, a, b}", "'a = 7..119', 'b = a+1..120'")},
           {"`{8,30,34,n}` to 901", family("{8, 30, 34, n}", "'n = 3..901'")},
           {"`{12,16,22,n}` to 601", family("{12, 16, 22, n}", "'n = 3..601'")},
           {"Quiet ends to the Frobenius number 71", "kind = 'quiet-end'\nfrobenius = '1..71'"}}) {
    const std::string job = "[[table]]\nname = 't'\n" + keys + "\n";
    const Measurement automatic = bench.run(job, 1, " 0 unknown");
    // An engine that is far slower need not finish.
    const auto seconds_by = [&](const std::string& engine) {
      const Measurement run =
          bench.sylver({"run", bench.write("job.toml", job), "--output", bench.scratch("job.h5"),
                        "--overwrite", "--threads", "1", "--engine", engine, "--stop-after",
                        fmt::format("{:.2f}s", 2 * automatic.seconds + 0.2)},
                       "");
      return run.output.find("cut short") == std::string::npos ? run.seconds : HUGE_VAL;
    };
    const double by_sweep = seconds_by("sweep");
    const double by_sieve = seconds_by("sieve");
    bench.report(
        work, automatic,
        fmt::format("{:.2f} times the better, the {}", automatic.seconds / std::min(by_sweep, by_sieve),
                    by_sweep < by_sieve ? "sweep" : "sieve"));
  }
}

void tall_suite(Bench& bench) {
  bench.report("`{12,15,21,3232}`", bench.solve("12,15,21,3232", 1, "3185"));
  bench.report("`{12,21,27}`, every move to 6000",
               bench.solve("12,21,27", 1, "up to 6000", {"--max-move", "6000"}));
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
