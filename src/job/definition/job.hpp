// A configuration file, read and validated.
#pragma once

#include "job/config/options.hpp"
#include "job/config/slurm.hpp"
#include "job/kinds/kind.hpp"
#include "job/rows/row_layout.hpp"
#include "sylver/job.hpp"

namespace sylver {

/// A `where` or an `expect`. Errors in its evaluation name its place.
struct Condition {
  Expression expression;
  Item place;

  Truth test(std::span<const Value> row) const {
    return place.parse([&](const std::string&) { return expression.test(row); });
  }
};

struct TableDefinition {
  std::string name;
  std::string kind;
  RowSource source;
  Settings settings;
  /// With every column that the table could need, which is the scope of its conditions.
  RowLayout layout;
  std::vector<Condition> where{};
  std::optional<Condition> expect{};

  const Schema& schema() const { return source.direct ? source.direct->schema() : layout.schema(); }
  std::string counts_name() const { return name + "_counts"; }
  /// Whether `row` passes every `where`.
  Truth admits(std::span<const Value> row) const;
  /// Of the positions before `where`; 0 for a census or a game. The first call goes through them.
  Number largest_multiplicity() const;

  mutable std::optional<Number> known_largest_multiplicity{};
};

struct Job {
  TextFile configuration;
  std::filesystem::path output;
  /// Where the configuration names the output, unless a flag or the default does.
  std::optional<Item> output_place{};
  /// Its stores of facts outside its work folder.
  Paths facts{};
  /// From [limits] and the flags.
  Settings limits{};
  SlurmSettings slurm{};
  std::vector<TableDefinition> tables{};
  /// A digest of what the tables mean: not of limits, expectations, comments or [slurm].
  std::string identity{};
};

/// `look` is for a command that searches nothing, such as a merge or a dry run. See Settings::will_search.
enum class Purpose : std::uint8_t { search, look };

/// Throws InputError.
Job read_job(const std::filesystem::path& configuration, const JobOptions& options,
             Purpose purpose = Purpose::search);
/// The job of a configuration that a result has stored. Its paths are not needed. Throws InputError.
Job stored_job(TextFile configuration);

}  // namespace sylver
