// What a process has for its searches: threads, memory, and facts.
#pragma once

#include <functional>

#include "search/knowledge.hpp"
#include "search/search.hpp"
#include "shelf/scratch_folder.hpp"

namespace sylver {

/// Runs `work` with the threads and the memory account that `resources` allow. The account has a shelf if
/// `resources` or `shelf` name a folder. A check must not find there what others have sieved, so it gets
/// an empty folder within a scratch folder. Throws InputError if the scratch folder cannot be written.
void with_resources(const Resources& resources, const std::function<void(MemoryAccount&)>& work,
                    ShelfOptions shelf = {}, bool is_for_check = false);

/// `resources` with the defaults filled in, and lowered to what `ulimit` allows.
Resources resolved(const Resources& resources);

/// What searches may reserve under this limit. The rest is left for the program and for what nobody reserves,
/// so that from 1 GiB up the whole process stays within the limit.
std::uint64_t reservable_bytes(std::uint64_t limit);

/// The positions share their work, but each has a right to the whole time limit.
std::vector<Verdict> solve_each(std::span<const Position> positions, Search& search,
                                const SearchOptions& options);

/// A search that starts with no facts, on the threads at hand.
std::vector<Verdict> solve_afresh(std::span<const Position> positions, const SearchOptions& options,
                                  const SearchContext& context);

}  // namespace sylver
