#include "base/arithmetic/primes.hpp"
#include "base/text/quantities.hpp"
#include "facts/names.hpp"
#include "support/support.hpp"
#include "table/expression/ranges.hpp"

namespace sylver {
namespace {

Schema scope() {
  return {{"n"},
          {"genus"},
          {"outcome", ColumnType::label, false, outcome_names()},
          {"limit", ColumnType::label, true, limit_names()}};
}

Number number(std::string_view text) {
  return Expression::parse_number(text, scope()).evaluate(std::vector<Value>{{3}}).number;
}

Truth truth(std::string_view text, Value outcome = {1}) {
  return Expression::parse_condition(text, scope())
      .test(std::vector{Value{3}, Value::of(kMissing), outcome, Value::of(kMissing)});
}

TEST(Expression, Arithmetic) {
  const std::map<std::string, Number> values{
      {"8n+2", 26}, {"2(n+1)", 8}, {"2n^2", 18},  {"-2^2", -4},          {"2^3^2", 512},
      {"-7/2", -4}, {"-7 % n", 2}, {"10-n-2", 5}, {"gcd(12, 6n, 8)", 2}, {"1^99999999999", 1}};
  for (const auto& [text, value] : values) EXPECT_EQ(number(text), value) << text;
}

TEST(Expression, Conditions) {
  for (const char* text : {"n == 3 and not n > 3", "1 < n <= 3", "is_prime(n) or 1/0 == 1", "outcome == P",
                           "N != outcome", "not genus >= 0", "limit == none", "OUTCOME = 'p' AND n ≠ 4"}) {
    EXPECT_EQ(truth(text), Truth::yes) << text;
  }
  for (const char* text :
       {"genus == 0", "genus != 0", "genus + 1 < 5", "limit == time", "outcome == unknown", "1 < n < 3"}) {
    EXPECT_EQ(truth(text), Truth::no) << text;
  }
}

TEST(Expression, AnUnknownOutcomeIsNeitherPNorN) {
  const Value unknown = Value::unknown_outcome();
  for (const char* text : {"outcome == P", "outcome != P", "not outcome == N", "outcome == P and n == 3"}) {
    EXPECT_EQ(truth(text, unknown), Truth::undecided) << text;
  }
  EXPECT_EQ(truth("outcome == P or n == 3", unknown), Truth::yes);
  EXPECT_EQ(truth("outcome == P and n == 4", unknown), Truth::no);
  EXPECT_EQ(truth("outcome == unknown", unknown), Truth::yes);
  EXPECT_EQ(truth("outcome == unknown", Value::undecided()), Truth::undecided);
}

TEST(Expression, ErrorsNameTheCause) {
  const std::map<std::string, std::string> causes{{"2^63 > 0", "overflows"},
                                                  {"n/0 > 0", "divides by zero"},
                                                  {"genis > 1", "did you mean 'genus'"},
                                                  {"n +", "ends too soon"},
                                                  {"n", "condition"},
                                                  {"outcome == n", "one of its values"},
                                                  {"outcome > 1", "unexpected"},
                                                  {"P", "outcome == P"},
                                                  {"n > 1.5", "numbers are whole"},
                                                  {"99999999999999999999 > n", "whole number"},
                                                  {std::string(999, '('), "nests"}};
  for (const auto& entry : causes)
    EXPECT_THAT(input_error_of([&] { truth(entry.first); }), HasSubstr(entry.second));
}

TEST(Loops, RunTheFirstVariableOutermostAndSkipEmptyRanges) {
  Loops loops;
  loops.add("m = 1..5 step 2", {});
  loops.add("n = m+1..4", {});
  Words seen;
  loops.for_each([&](std::span<const Value> values) { seen.push_back(loops.describe(values)); });
  EXPECT_THAT(seen, ElementsAre("m = 1, n = 2", "m = 1, n = 3", "m = 1, n = 4", "m = 3, n = 4"));
}

TEST(Primes, AgreeWithTrialDivision) {
  for (Number n = -2; n < 5000; ++n) EXPECT_EQ(is_prime(n), n > 1 && prime_factors(n) == Numbers{n}) << n;
  EXPECT_TRUE(is_prime(2305843009213693951));
  EXPECT_FALSE(is_prime(3825123056546413051));  // A strong pseudoprime to the first nine prime bases.
}

TEST(Quantities, TimesAndSizes) {
  EXPECT_EQ(parse_duration("1h30m"), std::chrono::minutes(90));
  EXPECT_EQ(parse_duration("1-12:00:00"), std::chrono::hours(36));
  EXPECT_EQ(parse_duration("0.25"), std::chrono::milliseconds(250));
  EXPECT_EQ(parse_bytes("1.5 GiB"), 3U << 29);
  for (const char* bad : {"-1s", "1h30", "12:00", "soon", ""})
    EXPECT_THROW(parse_duration(bad), InputError) << bad;
  for (const char* bad : {"4", "-1G", "0M", "4X"}) EXPECT_THROW(parse_bytes(bad), InputError) << bad;
  EXPECT_EQ(format_count(-1234567), "-1,234,567");
}

}  // namespace
}  // namespace sylver
