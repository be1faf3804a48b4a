// The rows of one search, and what is known of each.
#pragma once

#include "facts/verdicts.hpp"
#include "search/engines.hpp"
#include "search/planner.hpp"
#include "search/team.hpp"

namespace sylver {

/// Rows that a search is to answer.
struct Questions {
  std::span<const Position> positions;
  Rows rows;
  /// Hears of each row once: as soon as it is answered, or else at the end.
  std::function<void(std::uint32_t row, Verdict verdict)> finished;
  /// What earlier runs have proved of a row that they could not finish.
  std::function<const Fact&(std::uint32_t row)> earlier{};
  /// Hears of each group that is about to be searched.
  std::function<void(const WorkGroup&)> starts{};
  /// Called between groups and rounds, where the rows so far may be saved.
  std::function<void()> pauses = [] {};
  /// Null unless other processes have these rows too.
  Team* team = nullptr;
  /// Tells these questions from others that save into the same checkpoints.
  std::string name{};
};

class Workload {
 public:
  Workload(const Questions& questions, FactBase& all_facts, const SearchOptions& search_options);

  bool is_open(std::uint32_t row) const { return is_open_[row]; }
  bool has_wanted_moves(std::uint32_t row) const {
    return has_moves(known[row], moves_wanted(positions[row], options));
  }
  Rows open_among(Rows rows) const;

  /// Adds what a search has found. Threads may do so for different rows. Throws Contradiction.
  void learn(std::uint32_t row, const Fact& fact);
  /// Adds what the theorems and the facts say.
  void consult_facts(std::uint32_t row);
  /// Hands the row on if it is answered. Its fact is kept if it took `seconds` that are worth saving, or the
  /// rows are few.
  void settle(std::uint32_t row, double seconds);
  /// Hands on the rows that are left, each with its limit.
  void give_up();

  std::span<const Position> positions;
  FactBase& facts;
  const SearchOptions& options;
  std::vector<Fact> known;
  /// Why the search of a row last ended without its answer. It says nothing of what is proved.
  std::vector<Limit> limits;

 private:
  void finish(std::uint32_t row);

  const Questions& questions_;
  std::vector<bool> is_open_;
  /// Of the rows whose facts rely on stored ones.
  std::map<std::uint32_t, SourceSet> sources_;
};

}  // namespace sylver
