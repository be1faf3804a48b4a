// A stored table is stamped with the settings under which its rows were found. The stamp says whether a
// search now could add anything.
#pragma once

#include "job/definition/job.hpp"
#include "table/table_file.hpp"

namespace sylver {

Attributes stamp_of(const Settings& settings);
/// The same attributes, out of those of a stored table.
Attributes stamp_in(const Attributes& attributes);

/// Whether the rows of a stored table came from the method that `settings` ask for.
bool has_same_method(const Attributes& stored, const Settings& settings);
bool has_raised_limit(const Attributes& stored, const Settings& settings);
/// Which moves a row of the stored table was asked for.
Moves moves_asked(const Attributes& stored, const Position& position);
/// Whether a row with this multiplicity may be wrong, by a fault of the release that wrote it.
bool may_have_overflowed(const Attributes& stored, Number multiplicity);
/// Whether any row was cut short, or kept from an earlier run by a check that did not reach it.
bool is_unfinished(const Attributes& stored);

/// Whether a search now could add nothing: no row is pending, none is limited by less than it would be now,
/// and none can have a fault of the release that wrote it.
bool stands(const Attributes& stored, const TableDefinition& table);

}  // namespace sylver
