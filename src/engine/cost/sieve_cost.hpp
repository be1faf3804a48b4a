#pragma once

#include "engine/cost/rates.hpp"
#include "engine/sieve/sieve.hpp"

namespace sylver {

/// Of sieving the first few hundred rows of an even part and of all that contain it. The parts that are done
/// are left out. It takes up to a tenth of a second, and gives the same on every machine.
Cost estimate_sieve(const Position& even_part, const std::function<bool(const Gaps&)>& is_done = {});

/// Of sieving the even part alone, without those that contain it. It is known at once, and far too low for
/// the whole.
double seconds_to_sieve_alone(const Position& even_part);

/// Of finding finite positions as cells of one sieve. Hopeless where they have many different even parts.
Cost estimate_cells(std::span<const Position> positions);

}  // namespace sylver
