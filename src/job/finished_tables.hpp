// Tables in their final form, in a result, a shard or the work folder.
#pragma once

#include "job/recollection.hpp"

namespace sylver {

/// The stored table that holds the tally: a census's counts, or else the table itself. Null unless it is
/// finished.
const TableInfo* find_finished_table(const TableDefinition& table, const TableFileReader& file);
std::optional<Attributes> finished_attributes(const TableDefinition& table, const StoredFile& file);

/// Whether the stored table has the columns and the `expect` that are now asked for.
bool has_same_form(const Attributes& stored, const TableDefinition& table);
/// That, and nothing is to be added under the present settings.
bool fits(const Attributes& stored, const TableDefinition& table);

/// A file of the job's own that holds the table finished, and fits. Null if there is none.
const StoredFile* holder_of(const TableDefinition& table, const EarlierWork& earlier);
bool holds_all_of(const Job& job, const EarlierWork& earlier);

/// Copies the table, and a census's counts.
void copy_finished_table(const TableDefinition& table, const TableFileReader& from, TableFileWriter& to);
/// Copies the finished tables, one from each of `holders`, into the job's output.
JobSummary assemble_output(const Workspace& workspace, const std::vector<StoredFile>& holders);
void write_tables(const Job& job, const std::vector<StoredFile>& holders, TableFileWriter& writer);

}  // namespace sylver
