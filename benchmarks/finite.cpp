#include <cmath>

#include <fmt/format.h>

#include "base/machine/parallel.hpp"
#include "bench.hpp"
#include "engine/finite/sweep.hpp"

namespace sylver {
namespace {

void yardsticks(Bench& bench) {
  const Words positions{"16,20,28,86,105", "16,20,28,66,305", "16,21,156", "16,26,62,85,98,134"};
  double over_baseline = 1;
  double over_release = 1;
  for (const std::string& position : positions) {
    const Measurement baseline = bench.baseline(position);
    bench.report(fmt::format("`{{{}}}`, baseline", position), baseline);
    const auto [ours, release] = bench.beside_release(fmt::format("`{{{}}}`", position),
                                                      [&] { return bench.solve(position, 1, " is P"); });
    over_baseline *= baseline.seconds / ours.seconds;
    over_release *= release ? release->seconds / ours.seconds : 1;
  }
  const auto mean = [&](double product) {
    return std::pow(product, 1.0 / static_cast<double>(positions.size()));
  };
  fmt::print("| Geometric mean | | | | {:.0f} times the baseline{} |\n", mean(over_baseline),
             over_release != 1 ? fmt::format(", and {:.2f} times the release", mean(over_release)) : "");
}

}  // namespace

void sweep_suite(Bench& bench) {
  yardsticks(bench);
  bench.beside_release("`{16,26,82,88,701}`", [&] { return bench.solve("16,26,82,88,701", 1, " is P"); });
  bench.beside_release("`{20,23}`", [&] { return bench.solve("20,23", 1, "265"); });
  bench.beside_release("The coprime pairs to 19", [&] {
    return bench.run(
        "[[table]]\nname = 't'\nkind = 'family'\nposition = '{m,n}'\nfor = ['m = 2..18', 'n = m+1..19']\n"
        "where = 'gcd == 1'",
        1, " 0 unknown");
  });
  bench.report_one_and_two("`{20,23}`", "20,23", "265", {});
}

void large_sweeps_suite(Bench& bench) {
  const Measurement free = bench.solve("23,24", 1, "41");
  bench.report("`{23,24}`", free);
  const Measurement cramped =
      bench.solve("23,24", 1, "Winning move: 41", {"--memory", "100M", "--scratch", bench.scratch("spill")});
  bench.report("With `--memory 100M` and a scratch folder", cramped,
               fmt::format("{:.2f} times as long", cramped.seconds / free.seconds));
  const Measurement largest = bench.solve("25,26", 2, "Winning move", {"--memory", "12G"});
  bench.report("`{25,26}`, two threads", largest);
  fmt::print("\n{}\n", largest.output);
}

// The program would choose one, so these sweeps run in this process.
void instructions_suite(Bench& bench) {
  const std::array names{"plain code", "AVX2", "AVX2 and pext"};
  for (const char* position : {"16,21,156", "16,26,62,85,98,134", "16,26,82,88,701", "20,23"}) {
    for (const Instructions instructions : usable_instructions()) {
      MemoryAccount memory;
      const SearchContext context{memory};
      const auto start = std::chrono::steady_clock::now();
      with_threads(1, [&] {
        Sweep({{Position::parse(position)}}, memory, {instructions}).run(Budget(context, std::nullopt));
      });
      const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
      bench.report(fmt::format("`{{{}}}`, {}", position, names.at(static_cast<std::size_t>(instructions))),
                   {taken.count(), 0, ""});
    }
  }
}

void census_suite(Bench& bench) {
  const std::string census = "[[table]]\nname = 't'\nkind = 'census'\n";
  bench.report("Census to genus 40, counts, two threads",
               bench.run(census + "genus = '1..40'\nkeep = 'counts'", 2, "and 0 unknown"));
  bench.report("Census to genus 27, 3.2 million rows, two threads",
               bench.run(census + "genus = '1..27'", 2, "and 0 unknown"));
  bench.report("Exporting those rows through a filter",
               bench.sylver({"export", bench.scratch("job.h5"), "--where", "multiplicity == 3"}, "{3,28}"));
  bench.report("The nim value of `{16,17}`", bench.solve("16,17", 1, "Nim value", {"--nim"}));
  bench.report("Triples to 99 with least number 4 to 12 and genus to 100, two threads",
               bench.run("[[table]]\nname = 't'\nkind = 'family'\nposition = '{a,b,c}'\nfor = ['a = 4..12', "
                         "'b = a+1..99', 'c = b+1..99']\n"
                         "where = ['gcd == 1', 'genus <= 100']",
                         2, "and 0 unknown"));
}

}  // namespace sylver
