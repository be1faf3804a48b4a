// Invariants and theorems near the limits, against arithmetic that cannot overflow.
#include <numeric>

#include <boost/multiprecision/cpp_int.hpp>

#include "engine/theorems.hpp"
#include "proof/audit/invariants.hpp"
#include "support/support.hpp"

namespace sylver {
namespace {

using Big =
    boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>, boost::multiprecision::et_off>;

struct Exact {
  Big frobenius;
  Big genus;

  bool is_quiet_end() const { return 2 * genus == frobenius + 1; }
  bool is_ender() const { return is_quiet_end() || 2 * genus == frobenius + 2; }
};

// For {a, a+d, ..., a+kd}: Roberts's formula for the Frobenius number, and Grant's for the genus.
Exact exact_for_run(const Big& a, const Big& d, const Big& k) {
  const Big quotient = (a - 1) / k;
  return {((a - 2) / k + 1) * a + (d - 1) * (a - 1) - 1,
          ((a - 1) * (quotient + d) + (a - 1) % k * (quotient + 1)) / 2};
}

Position run_of(Number a, Number d, Number k) {
  Numbers numbers;
  for (Number step = 0; step <= k; ++step) numbers.push_back(a + step * d);
  return Position(numbers);
}

// For {a,b,c}, from every sum of copies of b and c that can be least in its class. Johnson's reduction keeps
// them few: where b and c share the factor g, the position is {a, b/g, c/g} stretched by g.
Exact exact_for_stretched(Number a, Number b, Number c, const Big& factor) {
  std::vector<Number> least(a, INT64_MAX);
  for (Number copies = 0; copies < a; ++copies) {
    for (Number sum = copies * c; sum < copies * c + a * b; sum += b)
      least[sum % a] = std::min(least[sum % a], sum);
  }
  Big sum = 0;
  for (const Number member : least) sum += factor * member;
  return {factor * std::ranges::max(least) - a, (sum - a * (a - 1) / 2) / a};
}

bool solver_agrees(const Position& position, const Exact& exact) {
  return position.frobenius().value() == exact.frobenius && position.genus().value() == exact.genus &&
         position.is_ender() == exact.is_ender() && position.is_quiet_end() == exact.is_quiet_end() &&
         (fact_without_search(position, true).outcome == Outcome::N) == (exact.is_ender() && exact.genus > 1);
}

bool both_agree(const Position& position, const Exact& exact) {
  const Invariants audited = reduced_invariants_of(position.generators()).value();
  return solver_agrees(position, exact) && audited.frobenius == exact.frobenius &&
         audited.genus == exact.genus && audited.is_ender == exact.is_ender() &&
         audited.is_quiet_end == exact.is_quiet_end();
}

TEST(Arithmetic, RunsWhoseAperySetsAddUpBeyond64Bits) {
  check_property(8, [] {
    const Number a = draw(200'000, 300'000);
    const Number k = draw(2, 3);
    const Number d = (kLargestNumber - a) / k - draw(0, 1000);
    assume(std::gcd(a, d) == 1);
    return both_agree(run_of(a, d, k), exact_for_run(a, d, k));
  });
}

TEST(Arithmetic, PairsUpToTheLargestNumber) {
  check_property(200, [] {
    const Number a = kLargestNumber - draw(1, draw(0, 1) == 0 ? 1000 : kLargestNumber - 2);
    const Number d = kLargestNumber - a - draw(0, std::min<Number>(1000, kLargestNumber - a - 1));
    assume(std::gcd(a, d) == 1);
    return both_agree(run_of(a, d, 1), exact_for_run(a, d, 1));
  });
}

TEST(Arithmetic, TriplesWithTwoHugeNumbers) {
  check_property(200, [] {
    const Number a = draw(3, 40);
    const Number b = draw(2, 60);
    const Number c = draw(b + 1, 90);
    const Number factor = kLargestNumber / c - draw(0, 100);
    assume(std::gcd(a, factor * std::gcd(b, c)) == 1);
    return both_agree(Position({a, b * factor, c * factor}), exact_for_stretched(a, b, c, factor));
  });
}

TEST(Arithmetic, TheAuditAgreesOnEverySmallSemigroup) {
  for (const Position& position : semigroups_to_genus(10))
    EXPECT_TRUE(both_agree(position, {position.frobenius().value(), position.genus().value()})) << position;
}

TEST(Arithmetic, AShortPositionIsBoundedExactlyOrNotAtAll) {
  check_property(100, [] {
    const Number prime = Numbers{2, 3, 5, 7}[draw(0, 3)];
    const Number a = draw(3, 40'000);
    const Number k = draw(1, 2);
    const Number d = draw(1, 3 * k * (kLargestNumber / prime / a) / 2 - a / 2 + 20'000);
    assume(std::gcd(a, d) == 1 && (a + k * d) * prime <= kLargestNumber);
    const Exact exact = exact_for_run(a, d, k);
    const std::optional<Number> bound = last_move_that_can_win(run_of(a, d, k).scaled(prime));
    if (!exact.is_quiet_end() || prime * exact.frobenius > kLargestNumber) return !bound;
    return bound && *bound == prime * exact.frobenius;
  });
}

TEST(Arithmetic, ALargePositionThatIsNoEnderStaysUnknown) {
  const Position position = at("300007 1000000000 1699993000");
  EXPECT_EQ(position.genus(), 127'502'099'840'997);
  EXPECT_EQ(position.is_ender(), false);
  EXPECT_EQ(solve(position, {.moves = Moves::none}).outcome, Outcome::unknown);
}

TEST(ArithmeticSlow, TheLargestAperySetIsExactAndTheNextIsNull) {
  constexpr Number kLargest = 1 << 24;
  EXPECT_TRUE(both_agree(run_of(kLargest - 2, 1, 2), exact_for_run(kLargest - 2, 1, 2)));
  constexpr Number kWidestStep = (kLargestNumber - kLargest) / 2;
  EXPECT_TRUE(solver_agrees(run_of(kLargest, kWidestStep, 2), exact_for_run(kLargest, kWidestStep, 2)));
  const Position beyond = run_of(kLargest + 1, 1, 2);
  EXPECT_EQ(beyond.genus(), std::nullopt);
  EXPECT_EQ(beyond.is_ender(), std::nullopt);
  EXPECT_FALSE(reduced_invariants_of(beyond.generators()));
}

}  // namespace
}  // namespace sylver
