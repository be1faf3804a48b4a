// Whether the parts that are yet to be sieved are better done by planes, and by which.
//
// Planes take all parts above their tops from the first row on, and leave no cells behind. So two sets of
// planes both pay for the parts that they share, which single parts do not.
#pragma once

#include "engine/sieve/stretch.hpp"

namespace sylver {

enum class SieveMethod : std::uint8_t { cheaper, planes, single_parts };

/// The tops of the first planes to run for a stretch, which ends by `rows`; none if single parts are to do
/// it. A top is a part that no other task needs. Those for which `is_barred` get no planes.
std::vector<EvenPart*> tops_for_planes(const Stretch& stretch, Row rows, SieveMethod method,
                                       const std::function<bool(const EvenPart&)>& is_barred);

/// The tops of a stretch that start from the first row, the largest genus first.
std::vector<EvenPart*> fresh_tops(const Stretch& stretch);

}  // namespace sylver
