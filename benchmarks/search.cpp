// The search above the engines: what it adds to a proof, what it remembers, and how well it foresees.
#include <cmath>
#include <random>

#include <fmt/format.h>

#include "bench.hpp"
#include "engine/cost/sieve_cost.hpp"
#include "engine/cost/sweep_cost.hpp"

namespace sylver {
namespace {

std::string beside(const std::optional<Measurement>& release) {
  return release ? fmt::format("; the release: {:.2f} s, {:.0f} MiB", release->seconds, release->mebibytes)
                 : "";
}

}  // namespace

void answers_suite(Bench& bench) {
  const std::vector<std::pair<std::string, int>> answers{
      {"16,26", 88}, {"16,30", 50}, {"16,42", 70}, {"16,44,82", 56}, {"16,40,62", 61}};
  double product = 1;
  for (const auto& [name, move] : answers) {
    const std::string& position = name;
    const Measurement proving = bench.solve(fmt::format("{},{}", position, move), 1, " is P");
    const Measurement finding = bench.solve(position, 1, " is N", {"--moves", "any"});
    // The release may never find one, so it has as long as this build took, and a little more.
    const std::optional<Measurement> release = bench.with_release([&] {
      return bench.sylver({"solve", position, "--moves", "any", "--threads", "1", "--time-limit",
                           fmt::format("{:.0f}s", finding.seconds + 20)},
                          " is ");
    });
    const bool has_failed = release && release->output.find(" is N") == std::string::npos;
    product *= finding.seconds / proving.seconds;
    bench.report(fmt::format("A winning move in `{{{}}}`", position), finding,
                 fmt::format("{:.2f} times proving that {} wins{}{}", finding.seconds / proving.seconds, move,
                             beside(release), has_failed ? ", and not found" : ""));
  }
  fmt::print("| Geometric mean | | | | {:.2f} |\n",
             std::pow(product, 1.0 / static_cast<double>(answers.size())));
}

void facts_suite(Bench& bench) {
  const Words store{"--moves", "any", "--facts", bench.scratch("facts")};
  bench.solve("16,38,72", 2, " is P", store);
  bench.report("`{16,38}`, with `{16,38,72}` in the store", bench.solve("16,38", 1, "72", store));

  for (const std::string engine : {"sweep", "sieve"}) {
    const std::string job =
        fmt::format("[[table]]\nname = 't'\nkind = 'list'\nengine = '{}'\npositions = ['{}']\n", engine,
                    engine == "sweep" ? "16,26,82,88,701" : "16,38,68,72,257");
    const Measurement whole = bench.run(job, 1, "1 P");
    const auto in_two_runs = [&] {
      bench.run(job + fmt::format("time_limit = '{:.2f}s'", whole.seconds * 2 / 3), 1, "1 unknown");
      return bench.sylver(
          {"run", bench.write("job.toml", job), "--output", bench.scratch("job.h5"), "--threads", "1"},
          "1 P");
    };
    const Measurement rest = in_two_runs();
    bench.report(fmt::format("A {} after a time limit at two thirds", engine), rest,
                 fmt::format("{:.2f} of the whole{}", rest.seconds / whole.seconds,
                             beside(bench.with_release(in_two_runs))));
  }

  for (const auto& [work, keys] : std::vector<std::pair<std::string, std::string>>{
           {"A million rows that need no search",
            "kind = 'family'\nposition = '{a, a + 1}'\nfor = 'a = 3..1000002'\nmoves = 'none'"},
           {"The census to genus 35", "kind = 'census'\ngenus = '1..35'\nkeep = 'counts'"}}) {
    const auto run = [&, job = "[[table]]\nname = 't'\n" + keys] { return bench.run(job, 2, " 0 unknown"); };
    bench.report(work, run(), "two threads" + beside(bench.with_release(run)));
  }
}

namespace {

// The model was not fitted to these.
void report_random_sweeps(Bench& bench, const Measurement& idle) {
  constexpr std::size_t kPositions = 100;
  std::mt19937 random(1884);
  const auto between = [&](Number low, Number high) {
    return low + static_cast<Number>(random() % (high - low + 1));
  };
  std::vector<double> ratios;
  while (ratios.size() < kPositions) {
    std::vector<Number> numbers{between(6, 26)};
    for (Number more = between(1, 4); more > 0; --more)
      numbers.push_back(between(numbers.front() + 1, 8 * numbers.front()));
    const Position position(numbers);
    if (!position.is_finite()) continue;
    const double estimate = estimate_size({{position}}).sweep.core_seconds;
    if (estimate < 0.05 || estimate > 2) continue;
    const Measurement run = bench.solve(position.to_string(), 1, " is ", {"--engine", "sweep"});
    ratios.push_back(estimate / (run.seconds - idle.seconds));
  }
  std::ranges::sort(ratios);
  fmt::print(
      "| {} random sweeps | | | | {} within a factor of two; estimated at {:.2f} to {:.2f}, median {:.2f} "
      "|\n",
      kPositions, std::ranges::count_if(ratios, [](double ratio) { return ratio >= 0.5 && ratio <= 2; }),
      ratios.front(), ratios.back(), ratios[kPositions / 2]);
}

}  // namespace

void estimates_suite(Bench& bench) {
  const Measurement idle = bench.solve("2,3", 1, " is P");
  std::vector<std::pair<std::string, Measurement>> measured;
  for (const char* finite : {"16,21,156", "16,26,62,85,98,134", "16,26,82,88,701", "16,38,68,72,257", "20,23",
                             "17,26", "9,61", "11,56,73", "24,25,31", "12,15,21,3232"})
    measured.emplace_back(finite, bench.solve(finite, 1, " is ", {"--engine", "sweep"}));
  for (const char* even : {"16,26,88", "16,30,50", "16,38,72", "12,50,66", "14,34,46", "16,40,44,66",
                           "18,40,44,66,70", "24,34,40,54,62,66"})
    measured.emplace_back(even, bench.solve(even, 1, " is ", {"--engine", "sieve", "--max-move", "500"}));
  for (const auto& [text, run] : measured) {
    const Position position = Position::parse(text);
    const Cost cost =
        position.is_finite() ? estimate_size({{position}}).sweep : estimate_sieve(position.reduced());
    bench.report(fmt::format("`{{{}}}`", text), run,
                 fmt::format("estimated at {:.2f} of the time and {:.2f} of the memory",
                             cost.core_seconds / run.seconds,
                             (cost.memory_bytes / 0x1p20 + idle.mebibytes) / run.mebibytes));
  }
  report_random_sweeps(bench, idle);
}

}  // namespace sylver
