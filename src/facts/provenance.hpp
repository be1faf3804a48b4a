// The sources of the rows of a table. One sweep may be the source of millions of rows, so they are kept for
// runs of consecutive rows, in attributes:
//
//   sources    a line for each, as in a store. All rows rest on the first, which is the job itself
//   rests_on   a line for each run of rows. "17 1 2" says that from row 17 to the next run, the rows also
//              rest on the lines 1 and 2 of `sources`, counted from 0
//   heeded     how many withdrawals its job knew of
#pragma once

#include <optional>

#include "facts/sources.hpp"
#include "table/table_file.hpp"

namespace sylver {

class Provenance {
 public:
  Provenance() = default;
  /// That of a stored table, as indices into `sources`. It is empty if an earlier release wrote the table.
  Provenance(const std::filesystem::path& file, const Attributes& stored, Sources& sources);

  /// Rows come in order. One with no sources follows from a theorem, and joins any run.
  void add_row(std::int64_t row, const SourceSet& sources);
  /// For what the table's tallies rest on, beyond its rows.
  void add_to_table(const SourceSet& sources) { add_sources(of_table_, sources); }

  const SourceSet& of_row(std::int64_t row) const;
  const SourceSet& of_table() const { return of_table_; }
  /// Whether rows that rest on `some` can no longer be believed, because one of those is withdrawn. An old
  /// source may rest on others that it does not name (see lost_sources.hpp), so any withdrawal since the
  /// table was written counts against it.
  bool is_discredited(const SourceSet& some, const Sources& sources) const;
  Attributes to_attributes(const Sources& sources) const;

 private:
  /// By their first rows.
  std::map<std::int64_t, SourceSet> runs_{{0, {}}};
  SourceSet of_table_;
  std::int64_t heeded_ = INT64_MAX;
};

/// A file names the stores that its job read, so that what is withdrawn there later is found to be withdrawn.
/// Each has two lines: its path from the file's folder, for when both are moved, and its whole path.
Attributes names_of_stores(const std::filesystem::path& file, const std::set<std::filesystem::path>& stores);
std::set<std::filesystem::path> stores_named_in(const TableFileReader& file);
/// The ids that are withdrawn in those of the stores that are still there.
std::set<std::string> withdrawals_in_any(const std::set<std::filesystem::path>& stores);

/// A source of the table that one of those stores has withdrawn, in words.
std::optional<std::string> withdrawn_under(const TableFileReader& file, const TableInfo& table);
/// For all that shows a table to a user. Throws FileError if there is such a source.
void require_none_withdrawn(const TableFileReader& file, const TableInfo& table);

}  // namespace sylver
