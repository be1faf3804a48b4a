// The one search. Every command, job and library call puts its questions to it.
//
// It answers what it can from the theorems and the facts, and has the planner cut the other rows into groups.
// Each group has the whole time limit. Whatever a group proves goes into the facts, for the groups and
// searches to come.
#pragma once

#include "search/infinite.hpp"
#include "search/workload.hpp"

namespace sylver {

/// What a search has to do with the world while it runs.
struct Surroundings {
  /// Hears of each group that is about to be searched.
  std::function<void(const WorkGroup&)> starts = [](const WorkGroup&) {};
  /// Called between groups and rounds, where the rows so far may be saved.
  std::function<void()> pauses = [] {};
  /// Null unless other processes have these rows too.
  Team* team = nullptr;
  /// Tells this search from others that save into the same checkpoints.
  std::string name{};
  /// If there is one, no group starts once its time is up, and the search throws LimitReached.
  const Budget* for_all = nullptr;
};

class Search {
 public:
  /// A cross-check (see is_cross_check()) starts with no facts, and uses `facts` only to detect a
  /// contradiction with its results.
  Search(FactBase& facts, const SearchOptions& options, const SearchContext& context);

  /// Adds to what `work`, which was made for facts(), knows of its rows. A limit shows in a row. Throws
  /// Stopped, after saving, and Contradiction.
  void answer(Workload& work, const Surroundings& surroundings = {});
  std::vector<Verdict> solve(std::span<const Position> positions);
  /// The same for the parts of one question, which have one time limit together: no group starts after it.
  std::vector<Verdict> solve_parts(std::span<const Position> positions);

  FactBase& facts() { return facts_; }
  Engines& engines() { return engines_; }

 private:
  class Run;

  const FactBase& given_facts_;
  std::optional<FactBase> own_facts_;
  FactBase& facts_;
  const SearchOptions& options_;
  const SearchContext& context_;
  Engines engines_;
};

/// A search that starts with no facts, on the threads at hand.
std::vector<Verdict> solve_afresh(std::span<const Position> positions, const SearchOptions& options,
                                  const SearchContext& context);

}  // namespace sylver
