// The one search. Every command, job and library call puts its questions to it.
//
// It answers what it can from the theorems and the facts, and has the planner cut the other rows into groups.
// Each group has the whole time limit. Whatever a group proves goes into the facts, for the groups and
// searches to come.
#pragma once

#include "search/infinite.hpp"
#include "search/workload.hpp"

namespace sylver {

class Search {
 public:
  /// A search that is a check keeps facts of its own instead of `facts`.
  Search(FactBase& facts, const SearchOptions& options, const SearchContext& context);

  /// A limit shows in a verdict. Throws Stopped, after saving, and Contradiction.
  void answer(const Questions& questions);
  std::vector<Verdict> solve(std::span<const Position> positions);

  FactBase& facts() { return facts_; }
  Engines& engines() { return engines_; }

 private:
  class Run;

  std::optional<FactBase> own_facts_;
  FactBase& facts_;
  const SearchOptions& options_;
  const SearchContext& context_;
  Engines engines_;
};

}  // namespace sylver
