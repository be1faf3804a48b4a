// The door to sylver-check, which runs as a process of its own.
#pragma once

#include "engine/budget.hpp"
#include "machine/subprocess.hpp"

namespace sylver {

/// Gives the checker the threads at hand and the budget's memory. Throws Stopped and LimitReached.
ProgramResult run_checker(const std::filesystem::path& proof, const Budget& budget);

/// Proves a position and has the proof checked. The outcome is unknown if either meets a limit. Throws
/// std::runtime_error if the checker rejects the proof.
Outcome checked_outcome(const Position& position, const SearchOptions& options, const SearchContext& context);

}  // namespace sylver
