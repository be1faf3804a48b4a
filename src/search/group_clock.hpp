#pragma once

#include <map>

#include "base/budget/budget.hpp"

namespace sylver {

/// The time that each work group of a search has had. After a stop the next run goes on counting. Once a
/// search has come to its end, a later one starts from nothing, and so has its whole time limit to go
/// further.
class GroupClock {
 public:
  /// `search` tells its saved times from those of other searches.
  GroupClock(const SearchContext& context, std::optional<std::chrono::milliseconds> limit,
             const std::string& search);

  /// Runs `work` within what is left of the limit for the group of that name, and returns the limit that
  /// ended it.
  Limit time(const std::string& name, const std::function<void(const Budget&)>& work);
  /// After Stopped.
  void save() const;
  /// At the end of the search.
  void discard_saved() const;

 private:
  const SearchContext& context_;
  std::optional<std::chrono::milliseconds> limit_;
  /// Null where nothing is saved.
  std::unique_ptr<SavedState> state_;
  /// By the hashes of the groups' names.
  std::map<std::int64_t, std::chrono::milliseconds> spent_;
};

}  // namespace sylver
