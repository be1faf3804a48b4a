// How the engines scale with threads that this machine may lack, and with the size of the work.
#include <fmt/format.h>

#include "bench.hpp"
#include "concurrency.hpp"
#include "engine/finite/sweep.hpp"
#include "search/search.hpp"

namespace sylver {
namespace {

void report_concurrency(Bench& bench, const std::string& work,
                        const std::function<void(const SearchContext&)>& search) {
  constexpr int kThreads = 64;
  MemoryAccount memory;
  const Concurrency alone = measure_concurrency(1, [&] { search({memory}); });
  const Concurrency measured = measure_concurrency(kThreads, [&] { search({memory}); });
  bench.report(work + ", cut for 64 threads", {measured.total.count(), 0, ""},
               fmt::format("{:.2f}% serial; at best {:.0f} times as fast on 64 as uncut on one",
                           100 * measured.serial / measured.total, alone.total / measured.on_threads));
}

std::uint64_t p_positions_above(const std::string& position) {
  MemoryAccount memory;
  const SearchContext context{memory};
  Sweep sweep({{Position::parse(position)}}, memory);
  sweep.run(Budget(context, std::nullopt));
  return sweep.counts().p_positions;
}

}  // namespace

void scaling_suite(Bench& bench) {
  // A child's peak memory counts that of its parent, so the programs run before this one grows.
  const Words positions{"16,26,62,85,98,134", "16,26,82,88,701", "16,38,68,72,257"};
  const Words engines{"sweep", "sieve"};
  const double idle_mebibytes = bench.solve("2,3", 1, " is P").mebibytes;
  std::vector<Measurement> measured;
  for (const std::string& engine : engines) {
    for (const std::string& position : positions)
      measured.push_back(bench.solve(position, 1, " is P", {"--engine", engine}));
  }
  for (std::size_t index = 0; index < positions.size(); ++index) {
    const auto count = static_cast<double>(p_positions_above(positions[index]));
    for (std::size_t engine = 0; engine < engines.size(); ++engine) {
      const Measurement& one = measured[engine * positions.size() + index];
      bench.report(fmt::format("`{{{}}}`, {}", positions[index], engines[engine]), one,
                   fmt::format("{:.1f} million P-positions, at {:.0f} ns and {:.1f} bytes", count / 1e6,
                               one.seconds * 1e9 / count, (one.mebibytes - idle_mebibytes) * 0x1p20 / count));
    }
  }

  const auto solving = [](const char* text, Engine engine) {
    return [=](const SearchContext& context) {
      solve_afresh(std::vector{Position::parse(text)}, {.time_limit = std::nullopt, .engine = engine},
                   context);
    };
  };
  report_concurrency(bench, "`{16,38,68,72,257}`, sweep", solving("16,38,68,72,257", Engine::sweep));
  report_concurrency(bench, "`{23,24}`, sweep", solving("23,24", Engine::sweep));
  report_concurrency(bench, "`{16,38,68,72,257}`, sieve", solving("16,38,68,72,257", Engine::sieve));
  report_concurrency(bench, "`{16,44,72,94,257}`, sieve", solving("16,44,72,94,257", Engine::sieve));
}

}  // namespace sylver
