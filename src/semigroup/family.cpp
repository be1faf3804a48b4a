#include "sylver/family.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "sylver/error.hpp"

namespace sylver {
namespace {

void require_in_range(Number n, const Family& family) {
  if (n < family.first())
    throw InputError(fmt::format("{} has no position at n = {}", family.to_string(), n));
  if (n > kLargestNumber)
    throw InputError(fmt::format(
        "numbers go up to {}; the verdict on the residue of a larger n holds all the same", kLargestNumber));
}

}  // namespace

std::string Linear::to_string() const {
  if (slope == 0) return std::to_string(plus);
  return (slope == 1    ? "n"
          : slope == -1 ? "-n"
                        : fmt::format("{}n", slope)) +
         (plus == 0 ? "" : fmt::format("{:+}", plus));
}

Family::Family(Position fixed, std::vector<Linear> varying)
    : fixed_(std::move(fixed)), varying_(std::move(varying)) {
  // With these, every number can be named for every n up to two million.
  constexpr Number kLargestSlope = 1000;
  constexpr Number kLargestConstant = 1'000'000;
  if (varying_.empty()) throw InputError("no number of the family grows with n");
  for (const Linear& number : varying_) {
    if (number.slope < 1) throw InputError(number.to_string() + " does not grow with n");
    if (number.slope > kLargestSlope || number.plus > kLargestConstant || number.plus < -kLargestConstant)
      throw InputError(fmt::format("{0} is too large: in an+c, a goes up to {1}, and c from -{2} to {2}",
                                   number.to_string(), kLargestSlope, kLargestConstant));
  }
  std::ranges::sort(varying_);
  varying_.erase(std::unique(varying_.begin(), varying_.end()), varying_.end());
}

Number Family::first() const {
  Number first = 1;
  for (const Linear& number : varying_) first = std::max(first, -number.plus / number.slope + 1);
  return first;
}

Position Family::at(Number n) const {
  require_in_range(n, *this);
  std::vector<Number> numbers = fixed_.generators();
  for (const Linear& number : varying_) numbers.push_back(number.at(n));
  return Position(std::move(numbers));
}

std::string Family::to_string() const {
  std::string text = "{";
  for (const Number generator : fixed_.generators()) text += fmt::format("{},", generator);
  for (const Linear& number : varying_) text += number.to_string() + ",";
  text.back() = '}';
  return text;
}

Verdict ResidueVerdict::at(Number n) const {
  std::vector<Number> moves;
  for (const Linear& move : winning_moves) moves.push_back(move.at(n));
  std::ranges::sort(moves);
  moves.erase(std::unique(moves.begin(), moves.end()), moves.end());
  return {outcome, std::move(moves), moves_complete, reason, limit};
}

bool ResidueVerdict::describes(Number n, const Verdict& verdict) const {
  if (verdict.outcome != outcome) return false;
  const std::vector<Number> moves = at(n).winning_moves;
  if (!moves_complete && limit == Limit::none) return std::ranges::includes(verdict.winning_moves, moves);
  return verdict.moves_complete == moves_complete && verdict.winning_moves == moves;
}

Verdict FamilyVerdict::at(Number n) const {
  require_in_range(n, family);
  return n < from ? exceptions[n - family.first()] : residues[n % period()].at(n);
}

Limit FamilyVerdict::limit() const {
  for (const ResidueVerdict& residue : residues) {
    if (residue.limit != Limit::none) return residue.limit;
  }
  for (const Verdict& exception : exceptions) {
    if (exception.limit != Limit::none) return exception.limit;
  }
  return Limit::none;
}

}  // namespace sylver
