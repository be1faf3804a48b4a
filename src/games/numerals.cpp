#include "games/numerals.hpp"

#include <map>

#include <boost/multiprecision/cpp_int.hpp>
#include <fmt/format.h>

#include "base/arithmetic/primes.hpp"
#include "base/text/quantities.hpp"
#include "base/text/strings.hpp"
#include "games/digits.hpp"
#include "sylver/error.hpp"

namespace sylver::games {
namespace {

using Integer =
    boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>, boost::multiprecision::et_off>;

/// In lowest terms, with a positive denominator.
struct Fraction {
  explicit Fraction(const Integer& above, const Integer& below = 1) {
    if (below == 0) throw InputError("the denominator is 0");
    const Integer divisor = gcd(abs(above), abs(below)) * below.sign();
    numerator = above / divisor;
    denominator = below / divisor;
  }
  Integer numerator, denominator;
};

Integer floor_of(const Integer& above, const Integer& below) {
  return above / below - (above % below < 0 ? 1 : 0);
}

void check_digits(const Digits& digits, std::int64_t least, std::int64_t most) {
  for (const std::int64_t digit : digits) {
    if (digit < least || digit > most)
      throw InputError(fmt::format("the digit {} is not from {} to {}", digit, least, most));
  }
}

void add_digit(Numeral& numeral, Digits& digits, const Integer& digit) {
  digits.push_back(static_cast<std::int64_t>(digit));
  numeral.check_length();
}

Integer horner(const Digits& digits, std::int64_t base) {
  Integer value = 0;
  for (const std::int64_t digit : digits) value = value * base + digit;
  return value;
}

/// Digits from `least` up, one for each residue of the base.
Numeral whole_in_base(Integer value, std::int64_t base, std::int64_t least) {
  Numeral numeral;
  for (; value != 0; value = (value - numeral.whole.back()) / base)
    add_digit(numeral, numeral.whole, value - floor_of(value - least, std::abs(base)) * std::abs(base));
  std::reverse(numeral.whole.begin(), numeral.whole.end());
  return numeral;
}

// What follows the point lies from 0 to 1 in a base b, and from -b/(b+1) to 1/(b+1) in the base -b.
Numeral write_in_base(const Fraction& value, std::int64_t base) {
  const std::int64_t size = std::abs(base);
  const Integer& below = value.denominator;
  const auto whole_part = [&](const Integer& above) {
    return base > 0 ? above / below : floor_of(above * (size + 1) + below * size, below * (size + 1));
  };
  Integer rest = base > 0 ? abs(value.numerator) : value.numerator;
  Numeral numeral = whole_in_base(whole_part(rest), base, 0);
  numeral.is_negative = base > 0 && value.numerator < 0;
  rest -= whole_part(rest) * below;
  std::map<Integer, std::ptrdiff_t> seen;
  while (rest != 0 && seen.try_emplace(rest, std::ssize(numeral.fraction)).second) {
    add_digit(numeral, numeral.fraction, std::min(whole_part(rest * base), Integer(size - 1)));
    rest = rest * base - numeral.fraction.back() * below;
  }
  if (rest != 0) numeral.repeating.assign(numeral.fraction.begin() + seen[rest], numeral.fraction.end());
  numeral.fraction.resize(numeral.fraction.size() - numeral.repeating.size());
  return numeral;
}

Fraction read_in_base(const Numeral& numeral, std::int64_t base) {
  for (const Digits* digits : {&numeral.whole, &numeral.fraction, &numeral.repeating})
    check_digits(*digits, 0, std::abs(base) - 1);
  const Integer shift = pow(Integer(base), numeral.fraction.size());
  const Integer cycle = numeral.repeating.empty() ? 1 : pow(Integer(base), numeral.repeating.size()) - 1;
  const Integer above = (horner(numeral.whole, base) * shift + horner(numeral.fraction, base)) * cycle +
                        horner(numeral.repeating, base);
  return Fraction(numeral.is_negative ? -above : above, shift * cycle);
}

enum class System : std::uint8_t { base, fibonacci, factorial, balanced_ternary, prime };

/// The weights of the places, from the last: 1, 2, 3, 5, ... or 1, 2, 6, 24, ...
void add_weight(std::vector<Integer>& weights, System system) {
  const std::size_t count = weights.size();
  weights.push_back(count < 2                     ? Integer(count + 1)
                    : system == System::fibonacci ? weights[count - 1] + weights[count - 2]
                                                  : weights.back() * (count + 1));
}

Numeral write_greedily(const Integer& value, System system) {
  Numeral numeral{value < 0};
  Integer rest = abs(value);
  std::vector<Integer> weights;
  while (weights.size() <= kLongestNumeral + 1 && (weights.empty() || weights.back() <= rest))
    add_weight(weights, system);
  for (weights.pop_back(); !weights.empty(); weights.pop_back()) {
    add_digit(numeral, numeral.whole, std::min(rest / weights.back(), Integer(weights.size())));
    rest %= weights.back();
  }
  return numeral;
}

Integer read_by_weights(const Numeral& numeral, System system) {
  Integer value = 0;
  std::vector<Integer> weights;
  for (auto digit = numeral.whole.rbegin(); digit != numeral.whole.rend(); ++digit) {
    add_weight(weights, system);
    check_digits({*digit}, 0, system == System::fibonacci ? 1 : std::ssize(weights));
    if (system == System::fibonacci && weights.size() > 1 && *digit + digit[-1] == 2)
      throw InputError("a Fibonacci numeral has no two 1s side by side");
    value += weights.back() * *digit;
  }
  return numeral.is_negative ? -value : value;
}

std::int64_t prime_after(std::int64_t number) {
  while (!is_prime(++number)) {
  }
  return number;
}

Numeral write_exponents(Fraction value) {
  if (value.numerator <= 0) throw InputError("only a positive number is a product of primes");
  Numeral numeral;
  for (std::int64_t prime = 2; value.numerator != 1 || value.denominator != 1; prime = prime_after(prime)) {
    std::int64_t exponent = 0;
    for (; value.numerator % prime == 0; value.numerator /= prime) ++exponent;
    for (; value.denominator % prime == 0; value.denominator /= prime) --exponent;
    add_digit(numeral, numeral.whole, exponent);
  }
  std::reverse(numeral.whole.begin(), numeral.whole.end());
  return numeral;
}

[[noreturn]] void refuse_long_value() {
  throw InputError(
      fmt::format("the value has more than {}, which is the limit", format_count(kLongestNumeral, "digit")));
}

Fraction read_exponents(const Numeral& numeral) {
  std::array<Integer, 2> above_and_below{1, 1};
  std::int64_t prime = 1;
  for (const std::int64_t exponent : Digits(numeral.whole.rbegin(), numeral.whole.rend())) {
    prime = prime_after(prime);
    Integer& part = above_and_below[exponent < 0 ? 1 : 0];
    // A decimal digit holds less than four bits.
    const auto size = static_cast<std::size_t>(std::abs(exponent));
    if (msb(part) + size * msb(Integer(prime)) > 4 * kLongestNumeral) refuse_long_value();
    part *= pow(Integer(prime), std::abs(exponent));
  }
  return Fraction(above_and_below[0], above_and_below[1]);
}

struct Notation {
  explicit Notation(const std::string& name) {
    constexpr std::int64_t kLargestBase = 1'000'000;
    if (!lower_case(name).starts_with("base:")) {
      system = static_cast<System>(choose(replace_all(name, "_", "-"),
                                          {"base:B", "fibonacci", "factorial", "balanced-ternary", "prime"},
                                          "system"));
      return;
    }
    base = parse_integer(name.substr(name.find(':') + 1), -kLargestBase, kLargestBase);
    if (std::abs(base) < 2) throw InputError(fmt::format("there is no base {}", base));
  }

  bool is_always_spaced() const {
    return system == System::balanced_ternary || system == System::prime || std::abs(base) > 36;
  }

  System system = System::base;
  std::int64_t base = 0;
};

Fraction value_in(const std::string& text) {
  const std::vector<std::string> parts = split(text, '/');
  if (parts.size() > 2) throw InputError(in_quotes(text) + " is no integer, fraction or decimal");
  const auto read = [](const std::string& part) {
    if (part.find_first_of(" abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ") != std::string::npos)
      throw InputError(in_quotes(part) +
                       " is no integer, fraction or decimal; to read a numeral, add --parse");
    return read_in_base(numeral_in(replace_all(part, "_", ""), Spacing::none), 10);
  };
  const Fraction above = read(parts.empty() ? "" : parts.front());
  const Fraction below = parts.size() == 2 ? read(parts.back()) : Fraction(1);
  return Fraction(above.numerator * below.denominator, above.denominator * below.numerator);
}

Numeral numeral_of(const Fraction& value, const Notation& notation) {
  if (notation.system == System::base) return write_in_base(value, notation.base);
  if (notation.system == System::prime) return write_exponents(value);
  if (value.denominator != 1) throw InputError("this system has only integers");
  return notation.system == System::balanced_ternary ? whole_in_base(value.numerator, 3, -1)
                                                     : write_greedily(value.numerator, notation.system);
}

Fraction value_of(const Numeral& numeral, const Notation& notation) {
  if (notation.system == System::base) return read_in_base(numeral, notation.base);
  if (!numeral.fraction.empty() || !numeral.repeating.empty()) throw InputError("this system has no point");
  if (!notation.is_always_spaced()) return Fraction(read_by_weights(numeral, notation.system));
  if (numeral.is_negative) throw InputError("this system has signs only on its digits");
  if (notation.system == System::prime) return read_exponents(numeral);
  check_digits(numeral.whole, -1, 1);
  return Fraction(horner(numeral.whole, 3));
}

}  // namespace

std::string write_numeral(const std::string& value, const std::string& system) {
  const Notation notation(system);
  const Numeral numeral = numeral_of(value_in(value), notation);
  const bool has_long_digit =
      notation.system == System::factorial && !numeral.whole.empty() && std::ranges::max(numeral.whole) > 9;
  return text_of(numeral, notation.is_always_spaced() || has_long_digit ? Spacing::spaces : Spacing::none);
}

std::string read_numeral(const std::string& numeral, const std::string& system) {
  const Notation notation(system);
  const bool has_spaces =
      notation.system == System::factorial && trimmed(numeral).find(' ') != std::string_view::npos;
  const Fraction value = value_of(
      numeral_in(numeral, notation.is_always_spaced() || has_spaces ? Spacing::spaces : Spacing::none),
      notation);
  const std::string above = abs(value.numerator).str();
  const std::string below = value.denominator.str();
  if (std::max(above.size(), below.size()) > kLongestNumeral) refuse_long_value();
  return (value.numerator < 0 ? "-" : "") + above + (below == "1" ? "" : "/" + below);
}

}  // namespace sylver::games
