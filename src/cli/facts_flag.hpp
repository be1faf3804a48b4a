// What the commands that search have in common: --facts.
#pragma once

#include "cli/command.hpp"
#include "search/solver.hpp"

namespace sylver {

Flag facts_flag();
/// So that a command hears of trouble with its scratch folder.
ShelfOptions shelf_for(const Console& console);

/// Runs `work` on the facts of the store that --facts names, and adds to it all that was found, also if
/// `work` is stopped or falls short. Without the flag, the facts live in memory. `run` names the source.
void with_facts(const Arguments& arguments, const Console& console, const std::string& run,
                const std::function<void(FactBase&)>& work);

}  // namespace sylver
