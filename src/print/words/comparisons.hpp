#pragma once

#include <iosfwd>

#include "print/comparison.hpp"

namespace sylver {

/// Lists every row of `theirs` that disagrees, a few of those that we cannot judge, and the totals.
void write_findings(const Comparison& comparison, const TextFile& theirs, std::ostream& out);

}  // namespace sylver
