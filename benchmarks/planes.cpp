// Large even positions: beside the release, in little memory, and at forty times the size.
#include <ctime>

#include <fmt/format.h>
#include <sys/resource.h>

#include "bench.hpp"
#include "engine/sieve/sieve.hpp"
#include "search/resources.hpp"

namespace sylver {
namespace {

/// Sieves until an odd move wins, or to `rows`. Returns the processor nanoseconds for a cell of a living
/// part.
double report_cells(Bench& bench, const std::string& position, Row rows, const Resources& resources) {
  const auto start = std::chrono::steady_clock::now();
  const std::clock_t first_tick = std::clock();
  double cells = 0;
  std::string found = "no odd winner";
  with_resources({.resources = resources}, [&](const SearchContext& context) {
    const Budget budget(context, std::nullopt);
    Sieve sieve(context, {});
    EvenPart& part = sieve.part(Position::parse(position).reduced(), budget);
    while (part.winners.empty() && sieve.step({{&part, rows}}, budget)) {
    }
    cells = static_cast<double>(sieve.counts().plane_cells);
    if (!part.winners.empty()) found = fmt::format("won by {}", 2 * part.winners.front() + 1);
  });
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
  const double core_seconds = static_cast<double>(std::clock() - first_tick) / CLOCKS_PER_SEC;
  bench.report(
      fmt::format("`{{{}}}`, two threads", position),
      {time.count(), static_cast<double>(usage.ru_maxrss) / 1024, ""},
      fmt::format("{}; {:.2g} cells, at {:.3f} processor ns each", found, cells, 1e9 * core_seconds / cells));
  return 1e9 * core_seconds / cells;
}

}  // namespace

void planes_suite(Bench& bench) {
  bench.beside_release("`{16,44,72,94,257}`, all winning moves", [&] {
    return bench.solve("16,44,72,94,257", 1, " is ", {"--engine", "sieve"});
  });
  const auto solve = [&](int threads, const Words& flags) {
    return bench.solve("16,44,72,90", threads, " is P", flags);
  };
  const Measurement free = bench.beside_release("`{16,44,72,90}` is P", [&] { return solve(1, {}); }).first;
  const Measurement two = solve(2, {});
  bench.report("On two threads", two, fmt::format("{:.2f} times one thread", free.seconds / two.seconds));
  const Measurement cramped = solve(1, {"--memory", "500M", "--scratch", bench.scratch("disk")});
  bench.report("With `--memory 500M` and a scratch folder", cramped,
               fmt::format("{:.2f} times as long", cramped.seconds / free.seconds));
}

// It needs 60 GiB of disk.
void large_planes_suite(Bench& bench) {
  constexpr Row kRows = 64;
  constexpr std::uint64_t kGibibyte = 1 << 30;
  const Resources resources{.threads = 2,
                            .memory_bytes = 8 * kGibibyte,
                            .scratch = bench.scratch("disk"),
                            .disk_bytes = 60 * kGibibyte};
  const double small = report_cells(bench, "16,44,72,94", kRows, resources);
  const double large = report_cells(bench, "16,40,118", kRows, resources);
  fmt::print("| A cell of the second over one of the first | | | | {:.2f} |\n", large / small);
}

}  // namespace sylver
