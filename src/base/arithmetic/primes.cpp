#include "base/arithmetic/primes.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace sylver {

// Miller and Rabin's test. The first twelve primes are witnesses enough far beyond 2^64.
bool is_prime(std::int64_t number) {
  static constexpr std::array<std::uint64_t, 12> kWitnesses{2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37};
  if (number < 2) return false;
  const auto n = static_cast<std::uint64_t>(number);
  for (const std::uint64_t prime : kWitnesses) {
    if (n % prime == 0) return n == prime;
  }
  if (n < kWitnesses.back() * kWitnesses.back()) return true;
  const auto times = [n](std::uint64_t a, std::uint64_t b) {
    return static_cast<std::uint64_t>(__uint128_t{a} * b % n);
  };
  const int twos = std::countr_zero(n - 1);
  return std::all_of(kWitnesses.begin(), kWitnesses.end(), [&](std::uint64_t base) {
    std::uint64_t power = 1;
    for (std::uint64_t exponent = (n - 1) >> twos; exponent != 0; exponent /= 2, base = times(base, base)) {
      if (exponent % 2 == 1) power = times(power, base);
    }
    if (power == 1) return true;
    for (int squarings = 1; squarings < twos && power != n - 1; ++squarings) power = times(power, power);
    return power == n - 1;
  });
}

std::vector<std::int64_t> prime_factors(std::int64_t number) {
  std::vector<std::int64_t> factors;
  for (std::int64_t factor = 2; factor <= number / factor; ++factor) {
    if (number % factor == 0) factors.push_back(factor);
    while (number % factor == 0) number /= factor;
  }
  if (number > 1) factors.push_back(number);
  return factors;
}

}  // namespace sylver
