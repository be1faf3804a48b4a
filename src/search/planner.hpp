// Cuts rows into work groups, each served by one sweep or by the sieve, and hands them out in the order in
// which they are to be done. A group is the unit of time limits and of shards.
//
// Estimating takes milliseconds, and a table may have a million rows. So the planner is lazy: it keeps
// bundles of similar rows, and looks closely at one only when nothing cheaper is left.
#pragma once

#include <cmath>
#include <map>
#include <memory>
#include <span>

#include "engine/cost/sweep_cost.hpp"

namespace sylver {

/// How a group is searched. `too_large` is for finite rows that no engine can take whole, so that only their
/// small moves are tried. The codes are stored in plans, and never change.
enum class Method : std::uint8_t {
  no_search = 0,
  reference = 1,
  sweep = 2,
  sieve = 3,
  too_large = 4,
  infinite = 5,
  nim = 6
};

/// What a group is for. Every outcome is sought before any list of moves, and those before the nim values.
enum class Goal : std::uint8_t { outcomes, moves, nim_values };

/// Indices into a list of positions.
using Rows = std::vector<std::uint32_t>;

/// When a group meets a limit, its cheaper rows are tried again in smaller groups, its parts. This is what
/// those may cost, by their estimates. Each further failure lowers it.
struct Retry {
  double seconds_for_each = HUGE_VAL;
  /// The parts repeat the work that they share, so without this they could cost more than the whole.
  double seconds_for_all = HUGE_VAL;

  double ceiling() const { return std::min(seconds_for_each, seconds_for_all); }
};

struct WorkGroup {
  Method method = Method::no_search;
  Rows rows{};
  Cost cost{};
  /// Off where nobody can tell how long the search takes, and `cost` only stands in for dealing shards.
  bool is_estimated = true;
  Goal goal = Goal::outcomes;
  /// An infinite row whose sieve is so large that it has a group, and a time limit, to itself.
  bool is_apart = false;
  /// Of a sweep or a table of nim values.
  RegionSize size{};
  /// Those of a saved sweep that the group goes on with; otherwise empty, and the rows are the roots.
  std::vector<Position> roots{};
  /// Null unless it is a part of a group that has failed. The parts share it.
  std::shared_ptr<Retry> retry{};
};

class Planner {
 public:
  /// `lacks_outcome` says of a row whether its outcome is still unknown.
  Planner(std::span<const Position> positions, const SearchOptions& options,
          std::function<bool(std::uint32_t row)> lacks_outcome)
      : positions_(positions), options_(options), lacks_outcome_(std::move(lacks_outcome)) {}

  /// Rows that need a search for their outcomes or moves.
  void add(const Rows& rows);
  /// The same for dealing rows to shards, which needs costs in advance. Infinite rows whose sieves can be
  /// estimated are priced together, and the other infinite rows get a group of their own.
  void add_for_shards(const Rows& rows, const std::stop_token& stop);
  /// Finite rows that lack only their nim values.
  void add_for_nim_values(const Rows& rows);
  /// Rows of a group that met a limit. Only those that fit `retry` come out again.
  void add_again(const WorkGroup& failed, Rows rows, const Retry& retry);
  /// A group that is planned already.
  void add_group(WorkGroup group);

  /// The next group, by goal and then by cost; absent when none is left. Throws Stopped.
  std::optional<WorkGroup> next(const std::stop_token& stop);

 private:
  struct Bundle {
    WorkGroup group;
    bool is_planned;
  };

  void add_bundle(WorkGroup group, double at_least_seconds, bool is_planned = false);
  void add_by_class(Method method, const Rows& rows);
  void add_infinite(const Rows& rows);
  void plan(WorkGroup bundle);
  bool is_worth_halving(const WorkGroup& bundle) const;
  void halve(const WorkGroup& bundle);

  std::span<const Position> positions_;
  const SearchOptions& options_;
  std::function<bool(std::uint32_t)> lacks_outcome_;
  std::multimap<std::pair<Goal, double>, Bundle> queue_;
};

/// All groups for some rows of which nothing is known yet, in order. Throws Stopped.
std::vector<WorkGroup> plan_rows(std::span<const Position> positions, const Rows& rows,
                                 const SearchOptions& options, const std::stop_token& stop = {});

/// Cuts a group toward parts of `largest_seconds`, as far as that shortens the longest and adds little work.
std::vector<WorkGroup> cut_group(std::span<const Position> positions, const WorkGroup& group,
                                 const SearchOptions& options, double largest_seconds,
                                 const std::stop_token& stop = {});

Rows all_rows(std::size_t count);
std::vector<Position> select(std::span<const Position> positions, std::span<const std::uint32_t> rows);

}  // namespace sylver
