#include "semigroup/apery_set.hpp"

#include <algorithm>
#include <cassert>
#include <limits>
#include <numeric>

#include "sylver/error.hpp"

namespace sylver {
namespace {

// Stands for a class without members. Adding a generator to it cannot overflow.
constexpr Number kNoMember = std::numeric_limits<Number>::max() - kLargestNumber;

// A least member is a sum of fewer generators than there are classes.
static_assert(AperySet::kLargestModulus * kLargestNumber < kNoMember);

Number checked_modulus(const Position& position) {
  if (position.multiplicity() < 1 || position.multiplicity() > AperySet::kLargestModulus) {
    throw InputError(position.to_string() + " needs a least number from 1 to 16777216 for this");
  }
  return position.multiplicity();
}

}  // namespace

AperySet::AperySet(Number modulus) : least_(modulus, kNoMember) { least_[0] = 0; }

AperySet::AperySet(const Position& position) : AperySet(checked_modulus(position)) {
  for (const Number generator : position.generators()) add(generator);
}

// Böcker and Lipták's round robin. The generator steps through the classes in cycles; two laps of a
// cycle are sure to hold one whole lap from its least element.
void AperySet::add(Number generator) {
  const Number step = generator % modulus();
  if (step == 0) return;
  const Number cycles = std::gcd(step, modulus());
  for (Number start = 0; start < cycles; ++start) {
    Number residue = start;
    Number member = least_[start];
    for (Number left = 2 * (modulus() / cycles); left > 0; --left) {
      residue += step;
      if (residue >= modulus()) residue -= modulus();
      member = std::min(member + generator, least_[residue]);
      least_[residue] = member;
    }
  }
}

Number AperySet::frobenius() const {
  const Number largest = *std::max_element(least_.begin(), least_.end());
  assert(largest != kNoMember && "the gcd is 1");
  return largest - modulus();
}

// A class whose least member is w has floor(w / modulus) gaps. Dividing first keeps the sum below 2^55,
// whereas the members themselves can add up to 2^78.
Number AperySet::genus() const {
  return std::accumulate(least_.begin(), least_.end(), Number{0},
                         [&](Number gaps, Number least) { return gaps + least / modulus(); });
}

std::vector<Number> moves_up_to(const Position& position, Number largest) {
  largest = std::min(largest, position.frobenius().value_or(largest));
  const bool all_legal = position.generators().empty() || largest < position.multiplicity();
  const std::optional<AperySet> members = all_legal ? std::nullopt : std::optional(AperySet(position));
  std::vector<Number> moves;
  for (Number move = 2; move <= largest; ++move) {
    if (!members || !members->contains(move)) moves.push_back(move);
  }
  return moves;
}

std::vector<Number> summands(const Position& position, Number member) {
  const AperySet members(position);
  std::vector<Number> parts;
  for (const Number generator : position.generators()) {
    for (; members.contains(member - generator); member -= generator) parts.push_back(generator);
  }
  return parts;
}

}  // namespace sylver
