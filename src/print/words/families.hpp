// Statements for every n, in words. Their public functions are in sylver/display.hpp.
#pragma once

#include "sylver/display.hpp"

namespace sylver {

/// What formatted() takes for a family.
const std::vector<std::string>& family_formats();

}  // namespace sylver
