// Release 1.2 sometimes stored a fact without the sources of the facts that it used: {6} was won by 9, with
// no word of the run that had shown {6,9} to be P. So when a source stops counting, such records are read
// with care.
#pragma once

#include "facts/fact_base.hpp"

namespace sylver {

/// Whether a source is of a release from 1.0 to 1.2, and so may rest on others that it does not name.
bool may_have_lost_sources(const Source& source);
/// Whether a source has fallen: it is withdrawn, or is an unconfirmed file that such a release believed.
bool is_discredited(const Sources& sources, std::uint32_t index);

/// Makes each record of such a release rest on the fallen sources that it may have used: those of its own
/// position, and of a position that one of its decided moves reaches. Returns whether any record has changed.
bool restore_lost_sources(std::vector<FactRecord>& records, const Sources& sources);

}  // namespace sylver
