#pragma once

#include "cost/rates.hpp"
#include "engine/sieve/sieve.hpp"

namespace sylver {

/// Of sieving the first few hundred rows of an even part and of all that contain it. The parts that `done`
/// holds are left out. It takes a few milliseconds at most, and gives the same on every machine.
Cost estimate_sieve(const Position& even_part, const Sieve* done = nullptr);

/// Of finding finite positions as cells of one sieve. Hopeless where they have many different even parts.
Cost estimate_cells(std::span<const Position> positions);

/// The number of shapes of an even part, from `walks` random walks.
double estimate_shapes(const Gaps& even_part, int walks);

}  // namespace sylver
