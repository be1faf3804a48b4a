#include "sylver/position.hpp"

#include <algorithm>
#include <cassert>
#include <numeric>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "semigroup/apery_set.hpp"
#include "sylver/error.hpp"

namespace sylver {
namespace {

// For generators too large for an Apéry set. Being large, few of them fit into `number`.
bool is_sum_of_large(Number number, const std::vector<Number>& generators) {
  if (generators.size() <= 2 || number < 2 * generators.front()) {
    return std::any_of(generators.begin(), generators.end(), [&](Number generator) {
      // As many copies as the least generator is large add up to a multiple of it.
      const Number most_copies =
          std::min(number / generator, generator == generators.front() ? 0 : generators.front());
      for (Number copies = 0; copies <= most_copies; ++copies) {
        if ((number - copies * generator) % generators.front() == 0) return true;
      }
      return false;
    });
  }
  std::vector<Number> remainders{number};
  for (const Number generator : generators) {
    std::vector<Number> next;
    for (const Number remainder : remainders) {
      // Stopping at another remainder keeps the list free of repeats, and so below `number` in length.
      Number rest = remainder;
      do {
        next.push_back(rest);
        rest -= generator;
      } while (rest >= 0 && !std::binary_search(remainders.begin(), remainders.end(), rest));
    }
    std::sort(next.begin(), next.end());
    if (next.front() == 0) return true;
    if (next.size() > AperySet::kLargestModulus / 16) {
      throw InputError(
          "the numbers of this position are too many and too large to reduce to minimal generators");
    }
    remainders = std::move(next);
  }
  return false;
}

void check_range(Number number) {
  if (number < 1 || number > kLargestNumber) {
    throw InputError(fmt::format("{} cannot be named: numbers go from 1 to {}", number, kLargestNumber));
  }
}

}  // namespace

Position::Position(std::vector<Number> numbers) {
  for (const Number number : numbers) {
    check_range(number);
    if (gcd_ != 1) gcd_ = std::gcd(gcd_, number);
  }
  if (numbers.empty()) return;
  std::sort(numbers.begin(), numbers.end());
  if (gcd_ > 1) {
    for (Number& number : numbers) number /= gcd_;
  }

  generators_.reserve(numbers.size());
  generators_.push_back(numbers.front());
  if (numbers.size() > 2 && numbers.front() <= AperySet::kLargestModulus) {
    AperySet members(numbers.front());
    for (const Number number : numbers) {
      if (members.contains(number)) continue;
      generators_.push_back(number);
      members.add(number);
    }
    reduced_frobenius_ = members.frobenius();
    reduced_genus_ = members.genus();
  } else {
    for (const Number number : numbers) {
      if (!is_sum_of_large(number, generators_)) generators_.push_back(number);
    }
    if (generators_.size() <= 2) {  // Sylvester's formulas, which hold for {1} too.
      const Number conductor = (generators_.front() - 1) * (generators_.back() - 1);
      reduced_frobenius_ = conductor - 1;
      reduced_genus_ = conductor / 2;
    }
  }
  assert(reduced_frobenius_ == kNotComputed ||
         (reduced_frobenius_ < 2 * reduced_genus_ && reduced_genus_ <= reduced_frobenius_ + 1));
  for (Number& generator : generators_) generator *= gcd_;
}

std::optional<Number> Position::frobenius() const {
  if (!is_finite() || reduced_frobenius_ == kNotComputed) return std::nullopt;
  return reduced_frobenius_;
}

std::optional<Number> Position::genus() const {
  return frobenius() ? std::optional(reduced_genus_) : std::nullopt;
}

// At most one of s and F - s is a member, so the genus is at least (F + 1) / 2. Enders attain that, rounded
// up.
std::optional<bool> Position::is_ender() const {
  return frobenius() ? std::optional(2 * reduced_genus_ <= reduced_frobenius_ + 2) : std::nullopt;
}

std::optional<bool> Position::is_quiet_end() const {
  return frobenius() ? std::optional(2 * reduced_genus_ == reduced_frobenius_ + 1) : std::nullopt;
}

std::optional<Number> Position::conductor() const {
  return frobenius() ? std::optional(reduced_frobenius_ + 1) : std::nullopt;
}

std::optional<Number> Position::type() const {
  if (!frobenius()) return std::nullopt;
  return is_quiet_end() == true ? 1 : std::ssize(pseudo_frobenius().value());
}

std::optional<std::vector<Number>> Position::apery_set() const {
  if (!is_finite() || multiplicity() > AperySet::kLargestModulus) return std::nullopt;
  return AperySet(*this).elements();
}

// They are w - m, for the elements w of the Apery set from which no generator leads to another element.
std::optional<std::vector<Number>> Position::pseudo_frobenius() const {
  if (!is_finite() || multiplicity() > AperySet::kLargestModulus) return std::nullopt;
  const AperySet members(*this);
  std::vector<Number> gaps;
  for (const Number least : members.elements()) {
    const Number gap = least - multiplicity();
    if (std::ranges::all_of(generators_, [&](Number generator) { return members.contains(gap + generator); }))
      gaps.push_back(gap);
  }
  std::ranges::sort(gaps);
  return gaps;
}

std::optional<bool> Position::is_short() const { return gcd_ > 1 ? reduced().is_quiet_end() : std::nullopt; }

std::optional<Number> Position::wilf() const {
  const Number its_conductor = reduced_frobenius_ + 1;
  Number product = 0;
  if (!frobenius() || __builtin_mul_overflow(embedding_dimension(), its_conductor - reduced_genus_, &product))
    return std::nullopt;
  return product - its_conductor;
}

bool Position::contains(Number number) const {
  if (generators_.empty() || number < multiplicity()) return number == 0;
  if (number % gcd_ != 0) return false;
  if (reduced_frobenius_ != kNotComputed && number / gcd_ > reduced_frobenius_) return true;
  const Position finite = reduced();
  if (finite.multiplicity() <= AperySet::kLargestModulus) return AperySet(finite).contains(number / gcd_);
  check_range(number);
  return is_sum_of_large(number / gcd_, finite.generators_);
}

std::vector<Number> Position::legal_moves(Number largest) const {
  constexpr Number kMostListed = 100'000'000;
  if (std::min(largest, genus().value_or(largest)) > kMostListed)
    throw InputError(to_string() +
                     " may have over 100,000,000 legal moves; ask for those up to a smaller bound");
  std::vector<Number> moves = moves_up_to(*this, largest);
  if (!is_over() && largest >= 1) moves.insert(moves.begin(), 1);
  return moves;
}

Position Position::play(Number move) const {
  std::vector<Number> numbers = generators_;
  numbers.push_back(move);
  return Position(std::move(numbers));
}

Position Position::reduced() const {
  Position result = *this;
  for (Number& generator : result.generators_) generator /= gcd_;
  result.gcd_ = std::min<Number>(gcd_, 1);
  return result;
}

Position Position::scaled(Number factor) const {
  check_range(factor);
  Position result = *this;
  for (Number& generator : result.generators_) check_range(generator *= factor);
  result.gcd_ *= factor;
  return result;
}

std::string Position::to_string() const { return fmt::format("{{{}}}", fmt::join(generators_, ",")); }

}  // namespace sylver
