#include "moves.hpp"

namespace check {
namespace {

const EvenPart* even_part_of(const Position& position, const EvenParts& parts) {
  return position.gcd() == 2 ? parts.find(position.divided_by(2)) : nullptr;
}

// The moves of a position dT, for a numerical semigroup T. The empty position has d = 0.
class Moves {
 public:
  Moves(const EvenParts& parts, Conclusion& conclusion)
      : position_(conclusion.statement().position),
        divisor_(position_.gcd()),
        quotient_(divisor_ == 0 ? Position{{1}} : position_.divided_by(divisor_)),
        is_short_(is_prime(divisor_) && quotient_.frobenius() == 2 * quotient_.genus() - 1),
        part_(even_part_of(position_, parts)),
        theorems_(conclusion.theorems) {
    for (const Assertion& assertion : conclusion.proved)
      outcomes_.emplace(assertion.position, assertion.outcome);
  }

  // No later move wins.
  Number bound() {
    if (divisor_ == 1) return quotient_.frobenius();
    if (part_ != nullptr && part_->is_settled()) return 2 * std::max(quotient_.frobenius(), part_->rows());
    if (!is_short_) return every_move;
    rely_on_shortness();
    return std::max<Number>(divisor_ * quotient_.frobenius(), 3);
  }

  bool wins(Number move) {
    if (divisor_ > 0 && move % divisor_ == 0 && quotient_.contains(move / divisor_)) return false;
    if (move % 2 == 1 && part_ != nullptr && (part_->is_settled() || move / 2 < part_->rows()))
      return part_->is_winner(move / 2);
    // Such a move reaches a quiet end position, which above 3 is not {2,3}.
    if (is_short_ && move > 3 && move % divisor_ != 0 && quotient_.contains(move)) {
      rely_on_shortness();
      return false;
    }
    const auto assertion = outcomes_.find(position_.after(move));
    if (assertion == outcomes_.end()) throw NotChecked(text("it has no assertion about the move ", move));
    return assertion->second == Outcome::p;
  }

 private:
  void rely_on_shortness() { theorems_.insert({quiet_end_theorem, hutchings_theorem}); }

  const Position& position_;
  Number divisor_;
  Semigroup quotient_;
  bool is_short_;
  const EvenPart* part_;
  Theorems& theorems_;
  std::map<Position, Outcome> outcomes_;
};

}  // namespace

void check_winning_moves(const std::vector<Number>& winners, Number last_move, const EvenParts& parts,
                         Conclusion& conclusion) {
  const Assertion& statement = conclusion.statement();
  std::vector<Number> found;
  if (statement.outcome == Outcome::n) {
    Moves moves(parts, conclusion);
    last_move = std::min(last_move, moves.bound());
    if (last_move == every_move) throw NotChecked("nothing in it bounds the moves that can win");
    for (Number move = 2; move <= last_move; ++move) {
      if (moves.wins(move)) found.push_back(move);
    }
  }
  require(found == winners, "the winning moves of ", statement.position, " are ", braces(found), ", not ",
          braces(winners));
}

void check_odd_period(Number period, Number start, const EvenParts& parts, const Position& position) {
  require(position.gcd() == 2, "a period needs the gcd 2");
  const EvenPart* part = even_part_of(position, parts);
  if (part == nullptr || !part->is_settled()) throw NotChecked("it does not settle the position's even part");
  require(part->is_periodic(), position, " has an odd winning move, and so no period");
  require(period == 2 * part->least_period(), "the least period of ", position, " is ",
          2 * part->least_period(), ", not ", period);
  require(start % 2 == 1 && part->repeats(period / 2, start / 2), "the period of ", position,
          " does not hold from ", start);
}

}  // namespace check
