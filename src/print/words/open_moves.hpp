// The columns in which an explanation lists its open moves.
#pragma once

#include <string>

#include "sylver/explanation.hpp"

namespace sylver {

/// "empty", "long with gcd 3" or "of composite gcd 4"; or, where theorems are turned off, "of gcd 3".
std::string why_p_is_not_provable(const Position& position);
/// "yes", "yes, short", or "no" with the reason.
std::string whether_it_could_win(const OpenMove& open);
/// "sieve it", "solve it" or "try the answer 35".
std::string next_step_on(const Position& position, std::optional<Number> next_move);
/// A duration, or "too large" if the search would not attempt the step.
std::string core_time_of(const Cost& cost);
/// A size, or nothing if the search would not attempt the step.
std::string memory_of(const Cost& cost);

}  // namespace sylver
