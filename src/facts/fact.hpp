// What is proved about one position. A fact says nothing of limits, or of what was asked: it only ever grows.
//
// For {8,30,34} after a short search: outcome unknown, no winning moves, and every move decided to 1000 with
// none open. For {15,21}: outcome unknown, every move decided, but for the open ones 12, 39 and 48.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sylver/solve.hpp"

namespace sylver {

inline constexpr Number kEveryMove = INT64_MAX;

/// Whether the numbers ascend strictly, and lie from `least` to `most`.
bool ascends_within(std::span<const Number> numbers, Number least, Number most);

struct Fact {
  /// From all the winning moves of a position that is not over.
  static Fact with_all_moves(std::vector<Number> winning_moves, Reason reason);
  /// From some of them. An empty list gives the empty fact, and not P.
  static Fact with_some_moves(std::vector<Number> winning_moves, Reason reason);

  /// For one that was read from a file: whether its members are as they are described below.
  bool is_well_formed() const;
  /// Whether it is known of a legal move if it wins.
  bool decides(Number move) const;
  /// Whether it is known of every move below `move`.
  bool decides_all_below(Number move) const {
    return decided_to >= move - 1 && (open_moves.empty() || open_moves.front() >= move);
  }
  bool is_complete() const { return decided_to == kEveryMove && open_moves.empty(); }
  bool knows_least_move() const { return !winning_moves.empty() && decides_all_below(winning_moves.front()); }

  /// What this and `other`, about the same position, disagree on; absent if nothing.
  std::optional<std::string> contradiction_with(const Fact& other) const;
  /// Whether `other`, which does not contradict it, would add nothing.
  bool says_all_of(const Fact& other) const;
  /// Adds what `other` says, which does not contradict it. Returns whether that is anything new.
  bool absorb(const Fact& other);

  bool operator==(const Fact&) const = default;

  Outcome outcome = Outcome::unknown;
  Reason reason = Reason::none;
  /// Ascending.
  std::vector<Number> winning_moves{};
  /// Every legal move up to this one is a winning move, or open, or loses.
  Number decided_to = 1;
  /// Ascending, and none above decided_to.
  std::vector<Number> open_moves{};
  /// As in a Verdict.
  std::optional<Number> period{};
  std::optional<Number> period_start{};
  std::optional<Number> nim_value{};
};

}  // namespace sylver
