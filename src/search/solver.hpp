// What a process has for its searches: threads, memory, and facts.
#pragma once

#include <functional>

#include "facts/fact_store.hpp"
#include "search/search.hpp"
#include "shelf/pack_shelf.hpp"

namespace sylver {

/// Runs `work` with the threads and the memory account that `resources` allow. The account has a shelf if
/// `resources` or `shelf` name a folder. Throws InputError if the scratch folder cannot be written.
void with_resources(const Resources& resources, const std::function<void(MemoryAccount&)>& work,
                    ShelfOptions shelf = {});

/// `resources` with the defaults filled in, and lowered to what `ulimit` allows.
Resources resolved(const Resources& resources);

/// The facts of a process, and the store that keeps them, if there is one.
class Knowledge {
 public:
  /// Reads the store. `run` names this process as a source. Throws Contradiction.
  Knowledge(std::string run, const std::optional<std::filesystem::path>& store,
            const FactStore::Notice& notice, std::chrono::milliseconds save_every = std::chrono::minutes(1));
  Knowledge(const Knowledge&) = delete;
  Knowledge& operator=(const Knowledge&) = delete;

  FactBase& facts() { return facts_; }
  /// Writes what is new to the store. Throws FileError.
  void save();
  /// That, and reads what others have added.
  void exchange();

 private:
  FactBase facts_;
  std::optional<FactStore> store_;
  std::chrono::steady_clock::time_point saved_at_ = std::chrono::steady_clock::now();
  std::chrono::steady_clock::time_point read_at_ = saved_at_;
};

/// The positions share their work, but each has a right to the whole time limit.
std::vector<Verdict> solve_each(std::span<const Position> positions, Search& search,
                                const SearchOptions& options);

/// A search that starts with no facts, on the threads at hand.
std::vector<Verdict> solve_afresh(std::span<const Position> positions, const SearchOptions& options,
                                  const SearchContext& context);

}  // namespace sylver
