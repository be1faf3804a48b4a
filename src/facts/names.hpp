#pragma once

#include <string>
#include <vector>

#include "sylver/solve.hpp"

namespace sylver {

/// Element c names the code c.
const std::vector<std::string>& outcome_names();
const std::vector<std::string>& reason_names();
const std::vector<std::string>& limit_names();

}  // namespace sylver
