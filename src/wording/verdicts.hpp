// Verdicts in words.
#pragma once

#include "facts/fact.hpp"
#include "sylver/display.hpp"

namespace sylver {

/// As describe(), in one line. reading/notation_lines.cpp reads it back.
std::string describe_briefly(const Position& position, const Verdict& verdict);

/// To follow "cut short by".
std::string_view cause_of(Limit limit);

/// "{16,40}: 57 moves refuted, the last 110, 114, 116; open: 118, 122". Empty if no move is refuted.
std::string describe_refutations(const Position& position, const Fact& fact);

}  // namespace sylver
