// A stored table is stamped with the settings under which its rows were found: the limits, and the method,
// which is the engine and whether theorems were used. The stamp says whether a search now could add anything.
#pragma once

#include "job/definition/job.hpp"
#include "table/table_file.hpp"

namespace sylver {

Attributes stamp_of(const Settings& settings);
Settings without_limits(Settings settings);
/// `settings`, with the method of a stored table, and with the lower of the two for each limit.
Settings no_higher_than(const Attributes& stored, Settings settings);

/// Whether the rows of a stored table came from the method that `search` asks for, and from no other.
bool has_same_method(const Attributes& stored, const SearchOptions& search);
bool has_raised_limit(const Attributes& stored, const Settings& settings);
/// Whether any row was cut short, or kept from an earlier run because a search by another method did not
/// reach it.
bool is_unfinished(const Attributes& stored);
/// Whether the stored table has the columns and the `expect` that are now asked for.
bool has_same_form(const Attributes& stored, const TableDefinition& table);

/// Whether a search now could add nothing: no row is pending, none is limited by less than it would be now,
/// and none can have a fault of the release that wrote it.
bool stands(const Attributes& stored, const TableDefinition& table);

}  // namespace sylver
