// The rows of one search, and what is known of each.
//
// This is the part of the memory that is kept in bulk. A table may have millions of rows that take
// microseconds, and those never go into the FactBase. A row's verdict is a view of what is known here.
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
  /// A row that is still open is pending.
  Verdict verdict(std::uint32_t row) const;

  bool is_open(std::uint32_t row) const { return is_open_[row]; }
  std::size_t open_rows() const { return open_rows_; }
  Rows open_among(Rows some) const;
  bool is_answered(std::uint32_t row) const { return answers(fact(row), positions[row], options); }
  bool has_wanted_moves(std::uint32_t row) const {
    return has_moves(fact(row), moves_wanted(positions[row], options));
  }
  /// In a longer table, only rows that cost something are looked up among the facts, or added to them.
  bool has_few_rows() const;

  // All of these throw Contradiction.

  /// Before the search: adds what a stored row says. With a limit, another search would get no further.
  void recall(std::uint32_t row, const SourcedFact& stored, Limit standing_limit);
  /// Once all is recalled: closes the rows that need no search.
  void close_what_is_known();
  /// Adds what this run has found, relying on `sources`. Threads may do so for different rows.
  void learn(std::uint32_t row, Fact found, SourceSet sources = {});
  /// Adds what the theorems and the facts say.
  void consult_facts(std::uint32_t row);
  /// Closes the row if it is answered. Its fact is shared if it took `seconds` that are worth saving.
  void settle(std::uint32_t row, double seconds);
  /// Closes the rows that are left, each with its limit. The first consults the facts once more.
  void give_up();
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
  std::vector<bool> is_open_;
  /// A list that a stored row gave in full stays so, whichever moves are wanted now.
  std::vector<bool> keeps_whole_list_;
  std::size_t open_rows_;
  bool has_started_ = false;
  /// A row that has every move decided, but for some open ones, says that it was searched this far. That must
  /// not fall when `max_move` is lowered.
  Number reach_ = options.max_move.value_or(kLargestNumber);
};

}  // namespace sylver
