#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "sylver/error.hpp"
#include "sylver/paths.hpp"
#include "sylver/solve.hpp"

namespace sylver {

/// Part `index` of `count`, from 0.
struct Shard {
  int index = 0;
  int count = 1;
};

struct JobOptions {
  /// Replaces the configuration's `output`.
  std::optional<std::filesystem::path> output{};
  /// Whether another job's files may be replaced, and a finished result computed afresh.
  bool overwrite = false;
  /// Search options by their configuration keys, such as {"max_move", "1000"}. They beat the file's.
  std::map<std::string, std::string> settings{};
  /// Does only this part, into the job's work folder.
  std::optional<Shard> shard{};
  /// Any earlier results, or stopped jobs, whose rows are taken over once `verify` has passed them.
  Paths reuse{};
  /// The least time between checkpoints.
  std::chrono::milliseconds save_every = std::chrono::minutes(1);
  /// On a stop request the job saves its work, and throws Stopped. Running it again resumes.
  std::stop_token stop{};
  Notice notice{};
  /// The share is of the current table.
  std::function<void(std::string_view activity, double share)> progress{};
  /// Stores of facts, in place of the configuration's `facts`. The last takes the new ones.
  Paths facts{};
  /// After this time the job stops as on a request.
  std::optional<std::chrono::milliseconds> stop_after{};
  /// The configuration itself. Its path then only names it, and is not read.
  std::optional<std::string> text{};

  /// Sets a field, or adds to `settings`, by its key: set("shard", "0/8"). Throws InputError.
  void set(const std::string& key, const std::string& value);
};

/// How a table's `expect` fared.
struct Expectation {
  std::string text;
  std::int64_t holds = 0;
  std::int64_t fails = 0;
  std::int64_t undecided = 0;
  /// The first few rows that fail, in words.
  std::vector<std::string> counterexamples{};
};

struct TableSummary {
  std::string name;
  /// Rows in the file, which `keep` may make fewer than the positions.
  std::int64_t rows = 0;
  std::int64_t p_positions = 0;
  std::int64_t n_positions = 0;
  std::int64_t unknown = 0;
  /// Positions that were cut short, whatever their outcome.
  std::map<Limit, std::int64_t> limited{};
  std::optional<Expectation> expectation{};
  /// Whether `strict` was set for the table.
  bool strict = false;
  /// In a check: rows of an earlier run that it could not reach, and that are kept as they were.
  std::int64_t unconfirmed = 0;

  /// False if `expect` has a counterexample, or if under `strict` anything is left open.
  bool has_passed() const {
    const Expectation expected = expectation.value_or(Expectation());
    return expected.fails == 0 && !(strict && (!limited.empty() || expected.undecided + unconfirmed > 0));
  }
};

struct JobSummary {
  std::filesystem::path output;
  std::vector<TableSummary> tables;

  bool has_passed() const { return std::ranges::all_of(tables, &TableSummary::has_passed); }
};

/// Does what `sylver run` does. Throws InputError before any long work, FileError, or Stopped.
JobSummary run_job(const std::filesystem::path& configuration, const JobOptions& options = {});

}  // namespace sylver
