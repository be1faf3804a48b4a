// What is known so far of one infinite position, and which of its moves are still open.
#pragma once

#include "engine/sieve/even_outcomes.hpp"

namespace sylver {

/// Searches deepen in stages, each with twice the effort of the one before.
using Stage = int;

class Inquiry {
 public:
  struct OpenMove {
    Number move;
    /// Why no more effort will decide it, if that is so.
    Limit blocked = Limit::none;
  };

  Inquiry(Position position, Moves wanted, const SearchOptions& options);

  const Position& position() const { return position_; }
  Outcome outcome() const { return verdict_.outcome; }
  Moves wanted() const { return wanted_; }

  /// Whether all that was asked is known.
  bool is_answered() const;
  /// Why the inquiry is over without being answered; none while more effort may help.
  Limit dead_end() const;

  std::vector<OpenMove>& open_moves() { return open_; }
  /// Opens the next legal move, if there is one that matters.
  bool open_next_move();
  /// Closes the open moves that are in `outcomes`, which holds the outcomes of the positions that they reach.
  void close_moves(const std::map<Number, Outcome>& outcomes);

  /// Takes over what the sieve says of the position itself. `is_final` where no later horizon is allowed.
  void take(const EvenAnswer& answer, bool is_final);

  /// `interruption` is the limit that ended the whole search, if one did.
  Verdict verdict(Limit interruption) const;

  /// The last stage that was run.
  Stage stage = -1;
  /// For gcd 2: why the sieve cannot take the whole position, if it cannot.
  Limit sieve_blocked = Limit::none;

 private:
  void add_winners(const std::vector<Number>& moves, Reason reason);
  /// Moves above this one need no answer.
  Number last_move_that_matters() const;
  bool all_moves_are_closed() const { return open_.empty() && scanned_ >= last_move_that_matters(); }

  static constexpr Number kEveryMove = INT64_MAX;

  Position position_;
  Moves wanted_;
  Verdict verdict_;
  /// By theorem, no larger move wins.
  Number last_candidate_ = kEveryMove;
  Number scan_limit_;
  /// Every legal move up to this one is open, refuted or a winner.
  Number scanned_ = 1;
  std::vector<OpenMove> open_;
};

}  // namespace sylver
