// The sieve: decides every odd move of an even position and of all even positions above it, at one bit a
// position. even_part.hpp has the terms. Even parts of one genus are independent, and run in parallel.
//
// A sieve grows on demand, and serves any number of questions: parts are sieved only when, and only as far
// as, a question needs them.
#pragma once

#include <map>

#include "engine/sieve/even_part.hpp"

namespace sylver {

/// The rows of a part that a question needs.
struct Demand {
  EvenPart* part;
  /// The facts below this row must be known,
  Row end;
  /// and the cells from this row on must be readable.
  Row begin = kNoRow;
};

class Sieve {
 public:
  /// Where the context has checkpoints, it saves when they are due.
  Sieve(const SearchContext& context, bool portable)
      : reservation_(context.memory), checkpoints_(context.checkpoints), portable_(portable) {}

  /// Takes over, from all saved sieves, the parts that can follow any of `positions`. Throws LimitReached.
  void load_parts_above(std::span<const Position> positions, const Budget& budget);

  /// The part for a numerical semigroup, registered with all that contain it. Throws LimitReached.
  EvenPart& part(const Position& even_part, const Budget& budget);

  /// Sieves a bounded stretch of rows toward the demands, or returns false if they are met. After an
  /// exception the sieve is still sound, and has lost only unfinished blocks.
  bool step(const std::vector<Demand>& demands, const Budget& budget);

  /// Whether a finite position is P. Its odd members may be large.
  bool is_p(const Position& position, const Budget& budget);
  /// Of a finite N-position.
  Number least_winning_move(const Position& position, const Budget& budget);
  /// All winning moves of a finite position, ascending.
  std::vector<Number> winning_moves(const Position& position, const Budget& budget);

  /// Not during a step.
  void save();
  void discard_saved_state();

  /// Whether the first rows of this even part are sieved. `gaps` are as narrow as can be.
  bool holds(const Gaps& gaps) const;
  std::uint64_t bytes() const { return reservation_.bytes(); }

 private:
  struct Task {
    EvenPart* part;
    BlockIndex end;
  };

  EvenPart& add(const Gaps& gaps, const Budget& budget);
  std::vector<std::vector<Task>> plan(const std::vector<Demand>& demands);
  void prepare(EvenPart& part, const Budget& budget);
  bool extend(EvenPart& part, BlockIndex end, const Budget& budget);

  /// Returns whether the part is taken over.
  bool read_part(StateInput& in, const std::function<bool(const Gaps&)>& is_wanted, const Budget& budget);
  SavedState* state();

  Reservation reservation_;
  Checkpoints* checkpoints_;
  std::unique_ptr<SavedState> state_;
  /// Whether anything was sieved since the last save.
  std::atomic<bool> has_news_ = false;
  bool portable_;
  std::map<Gaps, EvenPart> parts_;
};

/// Whether the moves of an infinite position are left to the sieve.
inline bool uses_sieve(const Position& position, Engine engine) {
  return position.gcd() == 2 && (engine == Engine::automatic || engine == Engine::sieve);
}

/// Whether no sieve holds the even part of a finite position. It is told without making that, which is slow.
inline bool is_too_wide_for_sieve(const Position& position) {
  return position.multiplicity() > 2 * kLargestEvenMultiplicity;
}

/// Of a finite position.
Number least_odd_member(const Position& position);

/// The numbers whose doubles are members of `position`, which has gcd 1 or 2.
Position even_part_of(const Position& position);

/// Whether a sieve can hold the shapes of this numerical semigroup.
inline bool fits_sieve(const Position& even_part) {
  return even_part.multiplicity() <= kLargestEvenMultiplicity &&
         even_part.frobenius().value_or(kLargestNumber) <= kLargestEvenFrobenius;
}

}  // namespace sylver
