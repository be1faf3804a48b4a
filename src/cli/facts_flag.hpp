// What the commands that search have in common: --facts.
#pragma once

#include "cli/command.hpp"
#include "search/solver.hpp"

namespace sylver {

Flag facts_flag();

/// Runs `work` on the facts of the stores that --facts names, and adds to the last all that was found, also
/// if `work` is stopped or falls short. Without the flag, the facts live in memory. `run` names the source.
/// It then tells of the claims that have fallen by this run, or are about a position that `is_asked`.
void with_facts(const Arguments& arguments, const Console& console, const std::string& run,
                const std::function<void(FactBase&)>& work,
                const std::function<bool(const Position&)>& is_asked = {});

/// with_resources(), for a command that searches with these settings.
void with_search_resources(const Settings& settings, const Console& console,
                           const std::function<void(MemoryAccount&)>& work);

}  // namespace sylver
