#pragma once

#include <string>

#include "sylver/solve.hpp"

namespace sylver {

/// What is wrong with a row, if anything is.
using Fault = std::optional<std::string>;

struct StoredRow {
  /// Within its table, from 0.
  std::int64_t index = 0;
  Position position{};
  Verdict verdict{};
  /// Whether its table says that the one winning move is the least.
  bool has_least_move = false;
  Fault fault{};
  /// Each statement that could not be checked, and why.
  std::vector<std::string> unchecked{};
};

}  // namespace sylver
