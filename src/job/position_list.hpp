#pragma once

#include <vector>

#include "sylver/position.hpp"
#include "text/text_file.hpp"

namespace sylver {

/// One position a line, with blank lines and # comments. Throws InputError, with the line.
std::vector<Position> read_position_list(const TextFile& file);

}  // namespace sylver
