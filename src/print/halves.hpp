// A census with gcd = 2 doubles each numerical semigroup: the row {4,6} comes from its half, {2,3}. That row
// has the half's genus, 1, but the whole's multiplicity, 4. The stored names do not tell the two apart, so
// whatever is printed for a reader has to.
#pragma once

#include "table/table_file.hpp"

namespace sylver {

/// Whether the table holds the rows or the counts of a census with gcd = 2.
bool is_census_of_doubles(const TableFileReader& file, const TableInfo& table);

/// What follows the heading of a column in such a table: " (half)", " (whole)" or nothing.
std::string_view half_or_whole(std::string_view column);

/// The key to those headings.
inline constexpr const char* kKeyToHalves =
    "Each position is twice a numerical semigroup, its half. The genus, Frobenius number and symmetry are "
    "those of the half; the multiplicity, outcome and moves are those of the whole position.";

}  // namespace sylver
