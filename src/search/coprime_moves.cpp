#include "search/coprime_moves.hpp"

#include <cmath>
#include <numeric>

#include "base/arithmetic/primes.hpp"
#include "search/effort.hpp"
#include "semigroup/apery_set.hpp"

namespace sylver {
namespace {

std::vector<Number> last_moves(const Position& position, Number bound) {
  std::vector<Number> moves;
  for (Number move = std::max<Number>(bound - position.multiplicity() + 1, 2); move <= bound; ++move) {
    if (std::gcd(move, position.gcd()) == 1) moves.push_back(move);
  }
  return moves;
}

}  // namespace

bool has_coprime_sweep(const Position& position, const SearchOptions& options) {
  return position.gcd() >= 3 && position.gcd() <= effort::kLargestSweptGcd &&
         position.multiplicity() <= effort::kLargestSweptMultiplicity &&
         (options.engine == Engine::automatic || options.engine == Engine::sweep) &&
         (!options.theorems || position.reduced().is_quiet_end() == false);
}

Region coprime_region(const Position& position, Number bound) {
  Region region;
  for (const Number move : last_moves(position, bound)) region.roots.push_back(position.play(move));
  return region;
}

// An earlier move of a class eliminates the last, so it wins T exactly if it wins T + last.
Fact coprime_moves_of(const Position& containing, const Position& position, Number bound, const Sweep& sweep,
                      const Budget& budget) {
  std::vector<Number> winners;
  for (const Number last : last_moves(position, bound)) {
    const std::vector<Number> moves = sweep.winning_moves(gaps_of(containing.play(last)), budget).moves;
    if (moves.empty()) winners.push_back(last);
    std::ranges::copy_if(moves, std::back_inserter(winners), [&](Number move) {
      return move < last && (last - move) % position.multiplicity() == 0;
    });
  }
  std::ranges::sort(winners);
  Fact fact = Fact::with_some_moves(std::move(winners), Reason::sweep);
  fact.decided_to = bound;
  fact.open_moves = moves_up_to(containing, bound);
  std::erase_if(fact.open_moves, [&](Number move) { return std::gcd(move, containing.gcd()) == 1; });
  fact.open_moves.shrink_to_fit();
  return fact;
}

CoprimeBounds::CoprimeBounds(Position position, Number last_move)
    : position_(std::move(position)), last_move_(last_move) {
  last_move_ =
      std::min(last_move_, is_prime(position_.gcd()) ? kLargestBitsetFrobenius / (2 * position_.gcd())
                                                     : effort::kLastBoundIfComposite);
  next_ = std::min(2 * position_.multiplicity(), last_move_);
  if (last_moves(position_, next_).empty()) swept_to_ = last_move_;
  const RegionSize size = is_at_end() ? RegionSize() : estimate_size(coprime_region(position_, next_));
  next_seconds_ = size.sweep.core_seconds;
  next_positions_ = size.positions;
}

// The estimate of a region says how the work grows, and the last sweep what that work costs.
void CoprimeBounds::advance(double seconds) {
  swept_to_ = next_;
  if (is_at_end()) return;
  const double positions = next_positions_;
  do {
    next_ = next_ >= effort::kLargestEstimatedBound ? 2 * swept_to_
                                                    : next_ + std::max(next_ / 4, position_.gcd());
    // A last sweep only a little beyond would cost as much again.
    if (next_ + next_ / 2 > last_move_ &&
        (next_ >= last_move_ || swept_to_ >= effort::kLargestEstimatedBound))
      next_ = last_move_;
    next_positions_ = swept_to_ >= effort::kLargestEstimatedBound
                          ? effort::kSweepGrowth * positions
                          : estimate_size(coprime_region(position_, next_)).positions;
  } while (next_positions_ < effort::kSweepGrowth * positions && next_ < std::min(2 * swept_to_, last_move_));
  if (swept_to_ > effort::kLargestCountedBound) {
    const double ratio = static_cast<double>(next_) / static_cast<double>(swept_to_);
    next_seconds_ = std::max(seconds, next_seconds_) * std::pow(ratio, effort::kLateSweepExponent);
  } else {
    next_seconds_ = seconds * std::max(next_positions_ / positions, 1.0);
  }
}

}  // namespace sylver
