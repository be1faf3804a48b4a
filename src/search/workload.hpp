// The rows of one search, and what is known of each. A row is pending until the search has finished with it,
// by answering its question or by giving up.
//
// A table may have millions of rows that take microseconds each. Their facts are kept only here, and never go
// into the FactBase. A row's verdict is a view of what is known here.
#pragma once

#include "facts/verdicts.hpp"
#include "search/engines.hpp"
#include "search/planner.hpp"
#include "search/team.hpp"

namespace sylver {

class Workload {
 public:
  /// Of `all_positions`, only `its_rows` are asked about.
  Workload(std::span<const Position> all_positions, Rows its_rows, FactBase& all_facts,
           const SearchOptions& search_options);

  const SourcedFact& known(std::uint32_t row) const { return known_[row]; }
  const Fact& fact(std::uint32_t row) const { return known_[row].fact; }
  /// That of a pending row whose question is not answered has Limit::pending.
  Verdict verdict(std::uint32_t row) const;

  bool is_pending(std::uint32_t row) const { return is_pending_[row]; }
  std::size_t pending_rows() const { return pending_rows_; }
  Rows pending_among(Rows some) const;
  bool is_answered(std::uint32_t row) const { return has_all_wanted(fact(row), positions[row], options); }
  bool has_wanted_moves(std::uint32_t row) const {
    return has_moves(fact(row), moves_wanted(positions[row], options));
  }
  /// Whether there are so few rows that each is looked up in the FactBase, and added to it. In a longer table
  /// only the costly ones are.
  bool has_few_rows() const;

  // All of these throw Contradiction.

  /// Before the search: adds what a stored row says. `standing_limit` is the limit that the row met, if that
  /// has not been raised since; the row is then not searched again.
  void recall(std::uint32_t row, const SourcedFact& stored, Limit standing_limit);
  /// Once all is recalled: closes the rows that need no search.
  void close_what_is_known();
  /// Adds what this run has found, relying on `sources`. Threads may do so for different rows.
  void learn(std::uint32_t row, Fact found, SourceSet sources = {});
  /// Adds what the theorems and the facts say.
  void consult_facts(std::uint32_t row);
  /// Closes the row if it is answered. Its fact goes into the FactBase if the rows are few, if the `seconds`
  /// that it took are worth saving, or if there is a claim on it.
  void settle(std::uint32_t row, double seconds);
  /// Consults the facts once more for the rows that are left, and closes them, each with its limit.
  void give_up();
  /// The same without consulting the facts.
  void close_all();

  std::span<const Position> positions;
  Rows rows;
  FactBase& facts;
  const SearchOptions& options;
  /// Why the search of a row last ended without its answer. It says nothing of what is proved.
  std::vector<Limit> limits;

 private:
  void close(std::uint32_t row);

  std::vector<SourcedFact> known_;
  std::vector<bool> is_pending_;
  /// A list that a stored row gave in full stays so, whichever moves are wanted now.
  std::vector<bool> keeps_whole_list_;
  std::size_t pending_rows_;
  bool has_started_ = false;
  /// A row that has every move decided, but for some open ones, says that it was searched this far. That must
  /// not fall when `max_move` is lowered.
  Number reach_ = options.max_move.value_or(kLargestNumber);
};

}  // namespace sylver
