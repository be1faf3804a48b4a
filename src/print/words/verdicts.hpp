// Verdicts in words.
#pragma once

#include "facts/fact.hpp"
#include "job/config/options.hpp"
#include "job/rows/row_layout.hpp"
#include "sylver/display.hpp"

namespace sylver {

/// As describe() in sylver/display.hpp, in one line. import/notation_lines.cpp reads it back.
std::string describe_briefly(const Position& position, const Verdict& verdict);

/// To follow "cut short by".
std::string_view cause_of(Limit limit);

/// What would follow from claims, and whose they are.
std::string describe(const ConditionalOutcome& conditional, const FactBase& facts);
/// The row that a table would have for this verdict, as JSON.
std::string json_of(const Candidate& row, const Verdict& verdict, const Settings& settings);

}  // namespace sylver
