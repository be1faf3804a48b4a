// How many of the selected positions have each value of some columns, and how many of those are P.
#pragma once

#include "print/selection.hpp"

namespace sylver {

inline constexpr std::size_t kMostCountedValues = 1'000'000;

/// Whether the table stores fewer rows than it has positions, as a census that keeps only its P-positions
/// does.
bool keeps_only_some_positions(const TableInfo& table);

/// A row for each choice of values of the columns `keys`, ascending, with `positions`, `p_positions` and
/// `unknown`. A table of counts is summed. The query is put to the new table. Throws
/// InputError.
Selection count_by(const Selection& rows, const std::vector<std::size_t>& keys, const Query& query = {});

}  // namespace sylver
