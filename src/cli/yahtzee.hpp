// The command `game yahtzee`, which shares little but its name with the other games.
#pragma once

#include "cli/command.hpp"

namespace sylver {

std::vector<Flag> yahtzee_flags();
std::string yahtzee_usage();
void write_yahtzee_advice(const Arguments& arguments, const Console& console);

}  // namespace sylver
