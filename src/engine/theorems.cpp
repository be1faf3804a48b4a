#include "engine/theorems.hpp"

#include "base/arithmetic/primes.hpp"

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

Fact fact_without_search(const Position& position, bool theorems) {
  if (position.is_over())
    return {.outcome = Outcome::N, .reason = Reason::game_over, .decided_to = kEveryMove};
  if (!theorems) return {};
  if (is_n_by_hutchings(position)) return {Outcome::N, Reason::hutchings};
  if (position.is_finite()) return {};
  if (is_p_as_a_prime(position)) return Fact::with_all_moves({}, Reason::prime);
  if (is_p_by_pairing(position)) return Fact::with_all_moves({}, Reason::pairing);
  return Fact::with_some_moves(winning_primes(position), Reason::prime);
}

bool can_be_proved_p(const Position& position, bool theorems) {
  return position.gcd() == 1 || position.gcd() == 2 ||
         (theorems && (last_move_that_can_win(position) || is_p_by_pairing(position)));
}

}  // namespace sylver
