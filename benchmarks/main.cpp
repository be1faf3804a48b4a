#include <iostream>

#include "base/text/quantities.hpp"
#include "base/text/strings.hpp"
#include "bench.hpp"
#include "cli/command.hpp"

int main(int argc, char** argv) {
  using namespace sylver;
  // The peak memory of a program counts that of its parent, so the suites that search in this process come
  // last.
  const std::vector<std::pair<std::string, void (*)(Bench&)>> suites{
      {"sweep", sweep_suite},
      {"large-sweeps", large_sweeps_suite},
      {"census", census_suite},
      {"sieve", sieve_suite},
      {"planes", planes_suite},
      {"games", games_suite},
      {"proofs", proofs_suite},
      {"answers", answers_suite},
      {"facts", facts_suite},
      {"estimates", estimates_suite},
      {"shards", shards_suite},
      {"bulk", bulk_suite},
      {"checkpoints", checkpoints_suite},
      {"checker", checker_suite},
      {"choice", choice_suite},
      {"tall", tall_suite},
      {"even-shards", even_shards_suite},
      {"scaling", scaling_suite},
      {"instructions", instructions_suite},
      {"large-planes", large_planes_suite},
  };
  try {
    const Command command{"sylver_benchmark",
                          "",
                          "",
                          {{"baseline", "PROGRAM", ""},
                           {"known-values", "FOLDER", ""},
                           {"release", "PROGRAM", ""},
                           {"repeats", "N", ""}},
                          {},
                          nullptr};
    const Arguments arguments = parse_arguments(command, {argv + 1, argv + argc});
    Words names;
    for (const auto& suite : suites) names.push_back(suite.first);
    Bench bench(arguments.required("baseline"), arguments.value("known-values"), arguments.value("release"),
                static_cast<int>(parse_integer(arguments.value("repeats").value_or("1"), 1, 100)));
    for (const std::string& name : arguments.operands.empty() ? names : arguments.operands)
      suites[choose(name, names, "suite")].second(bench);
  } catch (const std::exception& error) {
    std::cerr << error.what()
              << "\nUsage: sylver_benchmark --baseline PROGRAM [--known-values FOLDER] [--release PROGRAM] "
                 "[--repeats N] [SUITE...]\n";
    return 1;
  }
  return 0;
}
