#pragma once

#include <span>
#include <string>

#include "sylver/position.hpp"

namespace sylver {

/// The position as people picture it: a column for each residue of the multiplicity, with members struck
/// out, so that each column is a run of legal moves from the top. `starred` moves get a star. Empty if the
/// position is empty, or too wide for a terminal.
std::string residue_grid(const Position& position, std::span<const Number> starred = {});

}  // namespace sylver
