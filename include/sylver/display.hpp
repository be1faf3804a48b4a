// Results for a reader, as the program prints them.
#pragma once

#include <span>
#include <string>

#include "sylver/explanation.hpp"
#include "sylver/family.hpp"
#include "sylver/strategy.hpp"

namespace sylver {

/// A few lines: who wins, how, why that is certain, and what is left open.
std::string describe(const Position& position, const Verdict& verdict);
/// The same, with the refuted moves and a table of the open ones.
std::string describe(const Position& position, const Explanation& explanation);

/// The exceptions to the rule, and then a line for each residue.
std::string describe(const FamilyVerdict& verdict);

/// As `sylver solve` prints it in the format text, json or latex. The last gives a proposition, perhaps with
/// a label. Throws InputError.
std::string formatted(const FamilyVerdict& verdict, const std::string& format,
                      const std::optional<std::string>& label = {});
/// As `sylver strategy` prints it in the format text, json, latex, dot or html. Throws InputError.
std::string formatted(const Strategy& strategy, const std::string& format);

/// The legal moves in a column for each residue of the multiplicity, as a table in HTML, with the `marked`
/// ones in bold. Empty unless the multiplicity is from 2 to 32.
std::string residue_grid_html(const Position& position, std::span<const Number> marked = {});

}  // namespace sylver
