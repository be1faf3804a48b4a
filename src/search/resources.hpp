// The threads, memory and disk of a call. Every search gets them here.
#pragma once

#include "base/budget/budget.hpp"
#include "engine/shelf/scratch_folder.hpp"
#include "sylver/solver.hpp"

namespace sylver {

/// By default searches get this much of the memory that the process was given. The rest is for the program
/// itself, and for rows on their way to a file.
inline constexpr int kPercentForSearches = 80;

/// Runs `work` on the threads that the request allows, in a context with its limit on memory, its stop token
/// and its progress. Engines may use the disk if the request or `shelf` names a folder. Throws InputError if
/// the scratch folder cannot be written.
void with_resources(const Request& request, const std::function<void(const SearchContext&)>& work,
                    ShelfOptions shelf = {});

/// `resources` with the defaults filled in, and lowered to what `ulimit` allows.
Resources resolved(const Resources& resources);

/// What searches may reserve under this limit. The rest is left for the program and for what nobody reserves,
/// so that from 1 GiB up the whole process stays within the limit.
std::uint64_t reservable_bytes(std::uint64_t limit);

}  // namespace sylver
