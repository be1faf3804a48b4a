#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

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
  /// Hears of things that a user should know, such as a damaged checkpoint.
  std::function<void(std::string_view message)> notice{};
  /// Hears what is going on, and which share of the current table is done. Any thread may call it.
  std::function<void(std::string_view activity, double share)> progress{};
  /// Stores of facts, in place of the configuration's `facts`. The last takes the new ones.
  Paths facts{};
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
};

struct JobSummary {
  std::filesystem::path output;
  std::vector<TableSummary> tables;
};

/// Does what `sylver run` does. Throws InputError before any long work, FileError, or Stopped.
JobSummary run_job(const std::filesystem::path& configuration, const JobOptions& options = {});

}  // namespace sylver
