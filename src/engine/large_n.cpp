#include "engine/large_n.hpp"

#include <numeric>

#include <fmt/format.h>

#include "base/arithmetic/primes.hpp"
#include "base/text/quantities.hpp"
#include "sylver/error.hpp"

namespace sylver {
namespace {

// Of {an+c, bn+d}, this is |ad - bc|, and the gcd of the two numbers divides it. It is 0 for other families.
Number resultant_of(const Family& family) {
  const std::vector<Linear>& numbers = family.varying();
  if (family.fixed().gcd() != 0 || numbers.size() != 2) return 0;
  return std::abs(numbers[0].slope * numbers[1].plus - numbers[1].slope * numbers[0].plus);
}

Number modulus_of(const Family& family) {
  const Number gcd = family.fixed().gcd();
  // The pairing in {8,12} goes by residues mod 8.
  return gcd == 4 ? 8 : std::max({gcd, resultant_of(family), Number{1}});
}

// At a large n, each varying number exceeds this margin, and exceeds by more each that has a smaller slope.
Number least_large_n(const Family& family, Number frobenius_of_reduced) {
  const Number margin = std::max({2 * family.fixed().gcd() * frobenius_of_reduced + 12, modulus_of(family),
                                  family.varying().back().slope});
  Number least = family.first();
  const auto exceed = [&](const Linear& number, const Linear& lower) {
    if (number.slope > lower.slope)
      least = std::max(least, (margin + lower.plus - number.plus) / (number.slope - lower.slope) + 1);
  };
  for (const Linear& number : family.varying()) {
    exceed(number, {});
    for (const Linear& lower : family.varying()) exceed(number, lower);
  }
  return least;
}

[[noreturn]] void refuse(const Family& family, const std::string& reason) {
  throw InputError(
      fmt::format("{0} is not solved for every n: {1}. A table lists it for a range of n: write\n"
                  "  [[table]]\n  name = \"family\"\n  kind = \"family\"\n  position = \"{0}\"\n  for = [\"n "
                  "= {2}..{3}\"]\n"
                  "into a file, and give that to sylver run. A pattern in the table is no proof.",
                  family.to_string(), reason, family.first(), family.first() + 29));
}

}  // namespace

LargeN::LargeN(const Family& family, bool theorems) : family_(family) {
  // Each smaller n is searched by itself.
  constexpr Number kMostSmall = 100'000;
  const Number gcd = family.fixed().gcd();
  const Number frobenius = gcd == 0 ? 0 : family.fixed().reduced().frobenius().value_or(kMostListedCases);
  if (frobenius >= kMostListedCases || modulus_of(family) > kMostSmall)
    refuse(family, "its numbers are too large for a list of exceptions and residues");
  start_ = least_large_n(family, std::max<Number>(frobenius, 0));
  if (start_ - family.first() > kMostSmall)
    refuse(
        family,
        fmt::format("its first {} values of n would have to be searched one by one, which is past the limit",
                    format_count(kMostSmall)));

  cases_.resize(modulus_of(family));
  for (Number n = start_; n < start_ + modulus(); ++n) {
    LargeCase& large = cases_[n % modulus()];
    large = left_at(n).empty() ? LargeCase::fixed_part : gcd == 2 ? LargeCase::cell : LargeCase::theorem;
    if (large != LargeCase::theorem || (theorems && by_theorem(n))) continue;
    refuse(
        family,
        fmt::format(
            "{}, and {}{}",
            gcd == 0 ? "it has no fixed part"
                     : fmt::format(
                           "its fixed part has the gcd {}, while periods are known only for the gcd 2", gcd),
            theorems ? "no theorem covers " : "--no-theorems leaves no method for ",
            modulus() == 1 ? "it" : fmt::format("n ≡ {} mod {}", n % modulus(), modulus())));
  }
}

std::vector<Linear> LargeN::left_at(Number n) const {
  std::vector<Linear> left = family_.varying();
  const Number gcd = family_.fixed().gcd();
  std::erase_if(left, [&](const Linear& number) { return gcd != 0 && number.at(n) % gcd == 0; });
  return left;
}

std::optional<ResidueVerdict> LargeN::by_theorem(Number n) const {
  const Position& fixed = family_.fixed();
  const std::vector<Linear> left = left_at(n);
  // The largest divisor of all positions in the class.
  Number divisor = fixed.gcd();
  for (const Linear& number : left)
    divisor = std::gcd(divisor, std::gcd(number.at(n), number.slope * modulus()));

  ResidueVerdict by_primes{.outcome = Outcome::N, .reason = Reason::prime};
  for (const Number prime : prime_factors(divisor)) {
    if (prime >= 5) by_primes.winning_moves.push_back({0, prime});
  }
  if (!by_primes.winning_moves.empty()) return by_primes;

  // A coprime pair is a quiet end, and so is what a large coprime move makes of a short position.
  const bool is_quiet_end =
      divisor == 1 && (fixed.gcd() == 0 ? resultant_of(family_) != 0
                                        : left.size() == 1 && fixed.reduced().is_quiet_end() == true);
  if (is_quiet_end) return ResidueVerdict{.outcome = Outcome::N, .reason = Reason::hutchings};

  if (fixed == Position({8, 12}) && left.size() == 2 && left[0].at(n) % 8 == 2 &&
      left[1] == Linear{left[0].slope, left[0].plus + 4})
    return ResidueVerdict{Outcome::P, {}, true, Reason::pairing};
  return std::nullopt;
}

}  // namespace sylver
