#pragma once

#include <vector>

#include "sylver/position.hpp"
#include "text/text_file.hpp"

namespace sylver {

/// The headings under which a table lists positions.
std::vector<std::string> position_headings();

/// One position a line, or the column of positions in a table with a header. Throws InputError, with the
/// line.
std::vector<Position> read_position_list(const TextFile& file);

}  // namespace sylver
