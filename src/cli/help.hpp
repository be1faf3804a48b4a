// Everything that describes the commands, made from their declarations.
#pragma once

#include "cli/command.hpp"

namespace sylver {

void write_overview(std::ostream& out);
void write_help(const Command& command, std::ostream& out);
void write_manual_page(std::ostream& out);
void write_bash_completion(std::ostream& out);

}  // namespace sylver
