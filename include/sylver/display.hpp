// Results for a reader, as the program prints them.
#pragma once

#include <span>
#include <string>

#include "sylver/explanation.hpp"

namespace sylver {

/// A few lines: who wins, how, why that is certain, and what is left open.
std::string describe(const Position& position, const Verdict& verdict);
/// The same, with the refuted moves and a table of the open ones.
std::string describe(const Position& position, const Explanation& explanation);

/// The legal moves in a column for each residue of the multiplicity, as a table in HTML, with the `marked`
/// ones in bold. Empty unless the multiplicity is from 2 to 32.
std::string residue_grid_html(const Position& position, std::span<const Number> marked = {});

}  // namespace sylver
