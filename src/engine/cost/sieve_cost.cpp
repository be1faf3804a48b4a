// The work of single parts is the shapes of them all. The parts are counted, a few dozen are taken at even
// steps, and the shapes of those are estimated. Planes need only the count, and the shapes of the root.
#include "engine/cost/sieve_cost.hpp"

#include <array>
#include <cmath>
#include <map>

#include "engine/cost/sweep_cost.hpp"
#include "semigroup/enumeration.hpp"

namespace sylver {
namespace {

constexpr int kWalksPerPart = 8;

bool is_too_large(const Position& even_part) {
  // An even part of multiplicity m has 2^(m-1) shapes or more, and beyond 2^24 of them no memory holds its
  // tables.
  constexpr Number kLargestUsefulMultiplicity = 25;
  return !fits_sieve(even_part) || even_part.multiplicity() > kLargestUsefulMultiplicity;
}

Cost cost_of(const Gaps& part, int walks) {
  return cost_of_part(estimate_shapes(part, walks), std::max(part.highest(), 0));
}

Cost cost_by_single_parts(const Position& even_part, double parts,
                          const std::function<bool(const Gaps&)>& is_done) {
  constexpr double kMostPartsWalked = 3e5;
  constexpr double kPartsSampled = 48;
  if (parts > kMostPartsWalked) {
    // The average part has about a fifth of the shapes of the root.
    const Cost root = cost_of(gaps_of(even_part), 4 * kWalksPerPart);
    return {parts * root.core_seconds / 5, parts * root.memory_bytes / 5};
  }
  const auto step = static_cast<std::int64_t>(std::ceil(parts / kPartsSampled));
  std::int64_t count = 0;
  Cost total;
  for_each_oversemigroup(even_part, [&](const Gaps& gaps) {
    if (count++ % step != step / 2 || (is_done && is_done(narrowest(gaps)))) return;
    const Cost part = cost_of(gaps, kWalksPerPart);
    total.core_seconds += static_cast<double>(step) * part.core_seconds;
    total.memory_bytes += static_cast<double>(step) * part.memory_bytes;
  });
  if (!is_done)
    total.memory_bytes += std::min(rate::kLoadedFactor * total.memory_bytes, rate::kMostLoadedBytes);
  return total;
}

}  // namespace

Cost estimate_sieve(const Position& even_part, const std::function<bool(const Gaps&)>& is_done) {
  if (is_too_large(even_part)) return kHopeless;
  const double parts = estimate_size({{even_part}}).positions;
  if (parts * rate::kSecondsPerEvenPart > kHopelessSeconds) return kHopeless;
  const Gaps root = narrowest(gaps_of(even_part));
  if (is_done && is_done(root)) return {};
  const Cost single_parts = cost_by_single_parts(even_part, parts, is_done);
  if (parts < kFewestPartsForPlanes) return single_parts;
  const Cost planes = cost_of_planes(PlanesSize::of(root, parts));
  return planes.core_seconds < single_parts.core_seconds ? planes : single_parts;
}

double seconds_to_sieve_alone(const Position& even_part) {
  return (is_too_large(even_part) ? kHopeless : cost_of(gaps_of(even_part), kWalksPerPart)).core_seconds;
}

Cost estimate_cells(std::span<const Position> positions) {
  constexpr std::size_t kMostEvenParts = 8;
  std::map<Position, Number> last_rows;
  for (const Position& position : positions) {
    if (is_too_wide_for_sieve(position)) return kHopeless;
    Number& last_row = last_rows[even_part_of(position)];
    last_row = std::max(last_row, least_odd_member(position) / 2);
    if (last_rows.size() > kMostEvenParts) return kHopeless;
  }
  Cost total;
  for (const auto& [even_part, last_row] : last_rows) {
    const Cost start = estimate_sieve(even_part);
    total.core_seconds += start.core_seconds * (1 + static_cast<double>(last_row) / rate::kRowsPerSieveStart);
    total.memory_bytes += start.memory_bytes;
  }
  return total;
}

}  // namespace sylver
