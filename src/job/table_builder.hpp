#pragma once

#include "job/segment_search.hpp"

namespace sylver {

/// Files whose rows need no search again.
struct EarlierWork {
  /// The job's own result, and its shards.
  std::optional<StoredFile> output{};
  std::vector<StoredFile> shards{};
  /// Any job's result.
  std::optional<StoredFile> reused{};

  /// Gives the search all that these files know of its segment. `hear` is shown the attributes of each
  /// shard's part.
  void recall_into(SegmentSearch& search, const TableDefinition& table, const Segment& segment, Trust trust,
                   const std::function<void(const Attributes&)>& hear = {}) const;
  /// A file that holds the table, finished and with nothing to add under the present settings.
  const StoredFile* holder_of(const TableDefinition& table) const;
  bool holds_all_of(const Job& job) const;
};

/// The attributes of the table, if the file holds it finished.
std::optional<Attributes> finished_attributes(const TableDefinition& table, const StoredFile& file);

/// Writes one table in its final form into a file of the workspace, and returns that file. It goes on from
/// where an earlier run stopped. Throws Stopped, after saving.
StoredFile build_table(const Workspace& workspace, const TableDefinition& table, const Outline& outline,
                       const EarlierWork& earlier);

/// Writes the table from earlier work alone, with the rows that it lacks marked pending.
StoredFile gather_table(const Workspace& workspace, const TableDefinition& table, const EarlierWork& earlier);

/// Copies the table, and a census's counts.
void copy_finished_table(const TableDefinition& table, const TableFileReader& from, TableFileWriter& to);

/// The stored table that holds the tally: a census's counts, or else the table itself.
const TableInfo* find_finished_table(const TableDefinition& table, const TableFileReader& file);

bool has_same_expectation(const Attributes& stored, const TableDefinition& table);

/// "rows-pairs.0".
std::string rows_file_name(const TableDefinition& table, std::size_t segment);

}  // namespace sylver
