#include <cmath>

#include <fmt/format.h>

#include "bench.hpp"

namespace sylver {

void sweep_suite(Bench& bench) {
  const Words positions{"16,20,28,86,105", "16,20,28,66,305", "16,21,156", "16,26,62,85,98,134"};
  const Words engines{"sweep", "auto"};
  std::vector<double> products(engines.size(), 1);
  for (const std::string& position : positions) {
    const Measurement baseline = bench.baseline(position);
    bench.report(fmt::format("`{{{}}}`, baseline", position), baseline);
    for (std::size_t engine = 0; engine < engines.size(); ++engine) {
      const Measurement ours = bench.solve(position, 1, " is P", {"--engine", engines[engine]});
      bench.report(fmt::format("`{{{}}}`, {}", position, engines[engine]), ours,
                   fmt::format("{:.1f} times the baseline", baseline.seconds / ours.seconds));
      products[engine] *= baseline.seconds / ours.seconds;
    }
  }
  bench.report_one_and_two("`{16,26,82,88,701}`, sweep", "16,26,82,88,701", " is P", {"--engine", "sweep"});
  for (std::size_t engine = 0; engine < engines.size(); ++engine) {
    fmt::print("| Geometric mean, {} | | | | {:.1f} times the baseline |\n", engines[engine],
               std::pow(products[engine], 1.0 / static_cast<double>(positions.size())));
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
