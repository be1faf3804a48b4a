#include "engine/theorems.hpp"

#include "arithmetic/primes.hpp"

namespace sylver {

bool is_n_by_hutchings(const Position& position) {
  return position.is_ender().value_or(false) && position.genus() > 1;
}

bool is_p_as_a_prime(const Position& position) {
  return position.generators().size() == 1 && position.gcd() >= 5 && is_prime(position.gcd());
}

std::vector<Number> winning_primes(const Position& position) {
  if (position.generators().empty()) return {5};
  std::vector<Number> primes = prime_factors(position.gcd());
  std::erase_if(primes, [&](Number prime) { return prime < 5 || prime == position.multiplicity(); });
  return primes;
}

bool makes_short_positions(Number frobenius, Number genus) { return genus > 0 && frobenius + 1 == 2 * genus; }

std::optional<Number> last_move_that_can_win(const Position& position) {
  if (!is_prime(position.gcd())) return std::nullopt;
  const Position reduced = position.reduced();
  if (reduced.is_over()) return 3;
  const Number frobenius = reduced.frobenius().value_or(kLargestNumber);
  if (frobenius > kLargestNumber / position.gcd() ||
      !makes_short_positions(frobenius, reduced.genus().value()))
    return std::nullopt;
  return position.gcd() * frobenius;
}

bool is_p_by_pairing(const Position& position) {
  const std::vector<Number>& numbers = position.generators();
  if (numbers.size() != 4) return numbers == std::vector<Number>{8, 12};
  const Number first = numbers[1] == 12 ? numbers[2] : numbers[1];
  return first % 8 == 2 && first > 8 && first + 4 <= kLargestNumber &&
         position == Position({8, 12, first, first + 4});
}

Verdict verdict_without_search(const Position& position, bool theorems) {
  if (position.is_over()) return {.outcome = Outcome::N, .moves_complete = true, .reason = Reason::game_over};
  if (!theorems) return {};
  if (is_n_by_hutchings(position)) return {.outcome = Outcome::N, .reason = Reason::hutchings};
  if (position.is_finite()) return {};
  if (is_p_as_a_prime(position))
    return {.outcome = Outcome::P, .moves_complete = true, .reason = Reason::prime};
  if (is_p_by_pairing(position))
    return {.outcome = Outcome::P, .moves_complete = true, .reason = Reason::pairing};
  std::vector<Number> primes = winning_primes(position);
  if (primes.empty()) return {};
  return {.outcome = Outcome::N, .winning_moves = std::move(primes), .reason = Reason::prime};
}

}  // namespace sylver
