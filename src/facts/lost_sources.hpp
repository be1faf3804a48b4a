// Release 1.2 sometimes stored a fact without the sources of the facts that it used: {6} was won by 9, with
// no word of the run that had shown {6,9} to be P. So when a source falls, its stores have to be read with
// care.
#pragma once

#include "facts/fact_base.hpp"

namespace sylver {

/// Whether a source is of that release, or is a result of an earlier one.
bool may_have_lost_sources(const Source& source);
/// Whether a source is withdrawn, or is a file that that release took on trust.
bool has_fallen(const Sources& sources, std::uint32_t index);

/// Makes each record of that release rest on the fallen sources that it may have used: those of its own
/// position, and of a position that one of its decided moves reaches. Returns whether any record has changed.
bool restore_lost_sources(std::vector<FactRecord>& records, const Sources& sources);

}  // namespace sylver
