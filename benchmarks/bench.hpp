// Benchmarks run whole programs, as users do, and give times as ratios within one run.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace sylver {

using Words = std::vector<std::string>;

/// The keys of the table of configs/overnight.toml.
inline constexpr const char* kOvernightFamily =
    "kind = 'family'\nposition = '{a, b, c}'\nfor = ['a = 9..16', 'b = a+1..a+14', 'c = b+1..b+40']\n"
    "where = ['gcd == 1', 'genus <= 100']\ndistinct = true";

struct Measurement {
  double seconds = 0;
  double mebibytes = 0;
  std::string output;
  double core_seconds = 0;
  int exit_status = 0;
};

class Bench {
 public:
  Bench(std::filesystem::path baseline, std::optional<std::filesystem::path> known_values,
        std::optional<std::filesystem::path> release, int repeats);
  Bench(const Bench&) = delete;
  Bench& operator=(const Bench&) = delete;
  ~Bench();

  /// The quickest of the repeats, with the largest memory. Throws unless the output holds `expected`.
  Measurement sylver(Words arguments, const std::string& expected) const;
  Measurement solve(const std::string& position, int threads, const std::string& expected,
                    Words flags = {}) const;
  /// Runs a configuration from nothing.
  Measurement run(const std::string& configuration, int threads, const std::string& expected) const;
  /// Measures with the earlier release, if one was given, in place of this build.
  std::optional<Measurement> with_release(const std::function<Measurement()>& measure);
  /// Measures with this build and then with the release, and prints a line with their ratios.
  std::pair<Measurement, std::optional<Measurement>> beside_release(
      const std::string& work, const std::function<Measurement()>& measure);
  Measurement baseline(const std::string& position) const;

  /// Prints a line: seconds, units and memory. One unit is the baseline's time for {16,20,28,86,105}.
  void report(const std::string& work, const Measurement& measured, const std::string& note = "");

  /// Solves a position on one thread and on two, and prints a line for each.
  void report_one_and_two(const std::string& work, const std::string& position, const std::string& expected,
                          const Words& flags);

  std::string scratch(const std::string& name) const { return folder_ / name; }
  std::string write(const std::string& name, const std::string& text) const;
  /// The folder of published tables, if one was given.
  const std::optional<std::filesystem::path>& known_values() const { return known_values_; }

 private:
  Measurement best_of(const Words& command, const std::string& expected) const;

  std::filesystem::path baseline_;
  std::optional<std::filesystem::path> known_values_;
  std::optional<std::filesystem::path> release_;
  std::filesystem::path program_ = SYLVER_PROGRAM;
  int repeats_;
  std::filesystem::path folder_;
  std::optional<double> unit_;
};

void sweep_suite(Bench& bench);
void large_sweeps_suite(Bench& bench);
void instructions_suite(Bench& bench);
void census_suite(Bench& bench);
void sieve_suite(Bench& bench);
void scaling_suite(Bench& bench);
void answers_suite(Bench& bench);
void facts_suite(Bench& bench);
void estimates_suite(Bench& bench);
void planes_suite(Bench& bench);
void large_planes_suite(Bench& bench);
void checker_suite(Bench& bench);
void even_shards_suite(Bench& bench);
void choice_suite(Bench& bench);
void tall_suite(Bench& bench);
void games_suite(Bench& bench);
void proofs_suite(Bench& bench);
void shards_suite(Bench& bench);
void bulk_suite(Bench& bench);
void checkpoints_suite(Bench& bench);

}  // namespace sylver
