#include "position.hpp"

#include <algorithm>
#include <numeric>

namespace check {

Position Position::generated_by(Vector<Number> numbers) {
  std::ranges::sort(numbers);
  Position position;
  for (const Number n : numbers) {
    if (!position.contains(n)) position.generators.push_back(n);
  }
  return position;
}

Position Position::from_file(std::span<const Number> numbers) {
  Position position;
  Number previous = 0;
  for (const Number n : numbers) {
    require(n >= 1 && n <= INT32_MAX, "the generator ", n, " is not from 1 to 2^31 - 1");
    require(n > previous, "the generators do not ascend");
    require(!position.contains(n), "the generators are not minimal: ", n, " is a sum of others");
    position.generators.push_back(n);
    previous = n;
  }
  return position;
}

Number Position::gcd() const {
  Number divisor = 0;
  for (const Number generator : generators) divisor = std::gcd(divisor, generator);
  return divisor;
}

bool Position::contains(Number n) const {
  if (generators.empty() || n < generators[0]) return n == 0;
  const Number divisor = gcd();
  if (n % divisor != 0) return false;
  if (generators.size() > 2) return Semigroup(divided_by(divisor)).contains(n / divisor);
  // One or two generators need no table, however large they are. Fewer than a copies of b suffice.
  const Number a = generators.front();
  const Number b = generators.back();
  for (Number copies = 0; copies < a && copies * b <= n; ++copies) {
    if ((n - copies * b) % a == 0) return true;
  }
  return false;
}

Position Position::after(Number move) const {
  Vector<Number> numbers = generators;
  numbers.push_back(move);
  return generated_by(std::move(numbers));
}

Position Position::divided_by(Number divisor) const {
  Position quotient = *this;
  for (Number& generator : quotient.generators) generator /= divisor;
  return quotient;
}

bool is_prime(Number n) {
  for (Number divisor = 2; divisor * divisor <= n; ++divisor) {
    if (n % divisor == 0) return false;
  }
  return n >= 2;
}

std::string braces(std::span<const Number> numbers) {
  constexpr std::size_t most_shown = 1000;
  std::string list;
  for (const Number n : numbers.first(std::min(numbers.size(), most_shown))) {
    list += text(list.empty() ? "" : ",", n);
  }
  return text("{", list, numbers.size() > most_shown ? ",...}" : "}");
}

std::ostream& operator<<(std::ostream& out, const Position& position) {
  return out << braces(position.generators);
}

// A least member is a sum of fewer than 2^31 generators, each below 2^31, so nothing overflows.
Semigroup::Semigroup(const Position& position) {
  require(position.gcd() == 1, "the position is not finite");
  constexpr Number unreached = Number{1} << 62;
  const Number multiplicity = position.generators[0];
  if (multiplicity > 1 << 24)
    throw NotChecked(text(position, " is too large: its multiplicity is above 2^24"));
  least_.assign(multiplicity, unreached);
  least_[0] = 0;
  for (const Number generator : position.generators) {
    // Adding the generator permutes the classes in cycles. Two turns of a cycle include a whole turn from
    // its least entry, which cannot improve.
    const Number cycles = std::gcd(generator, multiplicity);
    for (Number start = 0; start < cycles; ++start) {
      Number residue = start;
      for (Number step = 0; step < 2 * multiplicity / cycles; ++step) {
        const Number next = (residue + generator) % multiplicity;
        least_[next] = std::min(least_[next], least_[residue] + generator);
        residue = next;
      }
    }
  }
}

Number Semigroup::genus() const {
  Number gaps = 0;
  for (const Number least : least_) gaps += least / std::ssize(least_);
  return gaps;
}

Number Semigroup::frobenius() const { return std::ranges::max(least_) - std::ssize(least_); }

}  // namespace check
