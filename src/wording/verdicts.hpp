// Verdicts in words.
#pragma once

#include "sylver/display.hpp"

namespace sylver {

/// As describe(), in one line. reading/notation_lines.cpp reads it back.
std::string describe_briefly(const Position& position, const Verdict& verdict);

/// To follow "cut short by".
std::string_view cause_of(Limit limit);

}  // namespace sylver
