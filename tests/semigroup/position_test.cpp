#include "semigroup/apery_set.hpp"
#include "semigroup/gaps.hpp"
#include "support/support.hpp"

namespace sylver {
namespace {

std::vector<bool> members_by_addition(const Numbers& numbers, Number bound) {
  std::vector<bool> is_member(bound + 1);
  is_member[0] = true;
  for (const Number number : numbers) {
    for (Number sum = number; sum <= bound; ++sum) is_member[sum] = is_member[sum] || is_member[sum - number];
  }
  return is_member;
}

TEST(Position, KeepsOnlyMinimalGenerators) {
  EXPECT_THAT(at("3 4 7").generators(), ElementsAre(3, 4));
  EXPECT_THAT(at("42,78,24,18,6,15,3,10").generators(), ElementsAre(3, 10));
  EXPECT_THAT(moves_up_to(at("3 10"), 100), ElementsAre(2, 4, 5, 7, 8, 11, 14, 17));
  EXPECT_EQ(at("42,78,24").gcd(), 6);
  EXPECT_THAT(moves_up_to(at("42,78,24").reduced(), 100), ElementsAre(2, 3, 5, 6, 9, 10));
}

TEST(Position, InvariantsAgreeWithTheirDefinitions) {
  check_property(300, [] {
    Numbers numbers(draw(2, 5));
    for (Number& number : numbers) number = draw(2, 40);
    const Position position(numbers);
    assume(position.is_finite());
    const std::vector<bool> is_member = members_by_addition(numbers, 1700);
    Numbers gaps;
    for (Number number = 1; number <= 1700; ++number) {
      if (!is_member[number]) gaps.push_back(number);
    }
    const Number frobenius = gaps.back();
    bool quiet = true;
    bool ender = true;
    for (const Number gap : gaps) {
      quiet &= is_member[frobenius - gap];
      bool eliminates = false;
      for (Number rest = frobenius; rest >= 0; rest -= gap) eliminates |= is_member[rest];
      ender &= eliminates;
    }
    const Number probe = draw(0, 200);
    return position.frobenius() == frobenius && position.genus() == std::ssize(gaps) &&
           position.is_quiet_end() == quiet && position.is_ender() == ender &&
           position.contains(probe) == is_member[probe] && gaps_of(position).count() == std::ssize(gaps) &&
           position_of(gaps_of(position)) == position;
  });
}

TEST(Position, AnEnderNeedNotBeQuiet) {
  EXPECT_EQ(at("4 5 7").is_ender(), true);
  EXPECT_EQ(at("4 5 7").is_quiet_end(), false);
}

TEST(Position, LargeNumbersDoNotOverflow) {
  EXPECT_EQ(at("65537 65539").frobenius(), 4295098367);
  EXPECT_EQ(at("2147483646 2147483647").frobenius(), 2147483646LL * 2147483647 - 2147483646 - 2147483647);
  EXPECT_EQ(at("3 2147483647 2147483645").frobenius(), 2147483644);
}

TEST(Position, HugeMultiplicitiesStillReduce) {
  EXPECT_THAT(at("20000003 20000011 20000023 60000037 60000038 100000055").generators(),
              ElementsAre(20000003, 20000011, 20000023, 60000038));
  EXPECT_EQ(at("20000003 20000011 20000023").frobenius(), std::nullopt);
}

TEST(Position, OverAndEmpty) {
  EXPECT_TRUE(at("5 1").is_over());
  EXPECT_EQ(at("1").frobenius(), -1);
  EXPECT_EQ(at("1").genus(), 0);
  EXPECT_EQ(at("{}").gcd(), 0);
  EXPECT_EQ(at("4 6").genus(), std::nullopt);
}

TEST(Notation, AllWaysOfWritingOnePosition) {
  for (const char* text : {"{9, 11}",
                           "9 11",
                           "11,9,9,20",
                           "9;11",
                           "[9,11]",
                           "<9,11>",
                           "⟨9,11⟩",
                           "$\\{9,11\\}$",
                           "\\langle 9, 11 \\rangle",
                           "NumericalSemigroup([9,11]);",
                           "numericalsemigroup(9, 11);;",
                           "{9}+11",
                           "{9,\u00a011}",
                           "\\left\\{9,\\,11\\right\\}",
                           "9,11,,",
                           "(9,11)",
                           "U = {9,11}",
                           "{9,11}.",
                           "{9}∪{11}",
                           "\\{9\\}\\cup\\{11,20\\}",
                           "s := NumericalSemigroup(\"generators\",9,11);;"}) {
    EXPECT_EQ(at(text), Position({9, 11})) << text;
  }
}

TEST(Notation, RangesMembersAndGaps) {
  EXPECT_EQ(at("[10..30]").generators().size(), 10U);
  EXPECT_EQ(at("[10,13..19]"), at("10 13 16 19"));
  for (const char* text : {"{8,10,...,14}", "{8, 10, …, 14}", "\\{8,10,\\ldots,14\\}", "2·{4,5,6,7}",
                           "2\\langle 4,...,7\\rangle"})
    EXPECT_EQ(at(text), Position({8, 10, 12, 14})) << text;
  EXPECT_EQ(at("2·({4,5}∪{11})"), at("8 10 22"));
  EXPECT_EQ(at("2·{4,5}∪{11}"), at("8 10 11"));
  EXPECT_EQ(at("{20,22,...,26,...,30}"), at("[20,22..30]"));
  EXPECT_EQ(at("{6,10..13}"), at("6 10 11 13"));
  EXPECT_EQ(at("NumericalSemigroup(\"gaps\", [1,2,3,6,7])"), at("4 5 11"));
  EXPECT_EQ(at("{0,6,→}"), at("6..11"));
  EXPECT_EQ(at("\\{0,4,5,8,\\to\\}"), at("4 5 11"));
  EXPECT_EQ(at("NumericalSemigroupByGaps([1,2,3,6,7]);"), at("4 5 11"));
  EXPECT_EQ(at("NumericalSemigroupBySmallElements([0,4,5,8])"), at("4 5 11"));
}

TEST(Notation, RefusalsNameTheCause) {
  const std::map<std::string, std::string> causes{{"-3", "positive"},
                                                  {"1.5", "whole"},
                                                  {"18446744073709551621", "above the largest"},
                                                  {"", "blank"},
                                                  {"{9,11", "ends too soon"},
                                                  {"9,11}", "unexpected"},
                                                  {"9,,11", "unexpected"},
                                                  {",", "unexpected"},
                                                  {"{0,6}", "arrow"},
                                                  {"1,000", "thousands"},
                                                  {"9-11", "range is written"},
                                                  {"[30..10]", "upward"},
                                                  {"{10,12..20}", "may step by 2 or by 1"},
                                                  {"{4,9,...,12}", "steps of 5"},
                                                  {"2 {4,5}", "unexpected"},
                                                  {"n = 5", "'n' is not read"},
                                                  {"2000000000*{2,3}", "cannot be named"},
                                                  {"[1..2000000000]", "over 2000"},
                                                  {"NumericalSemigroupByGaps([1,4])", "4 is a sum"},
                                                  {"{0,3,7,→}", "6 is a sum"},
                                                  {"{4,6,→}", "starts with 0"},
                                                  {"NumericalSemigroupByAperyList([0,4,5])", "ByAperyList"},
                                                  {std::string(500, '['), "nest"},
                                                  {std::string(70000, '7'), "longer than"}};
  for (const auto& entry : causes)
    EXPECT_THAT(input_error_of([&] { at(entry.first); }), HasSubstr(entry.second));
}

TEST(Notation, ArithmeticOnAListOfGapIsNeverAMove) {
  for (const char* text : {"NumericalSemigroup([4,5]+11);", "[4,5]+11", "NumericalSemigroup(4,5)+11",
                           "2*([4,5]+11)", "NumericalSemigroupByGaps([1,2,3]+4)"})
    EXPECT_THAT(input_error_of([&] { at(text); }), HasSubstr("adds a number to every entry")) << text;
  EXPECT_THAT(input_error_of([] { at("NumericalSemigroupByGaps([1,2,3]∪{5})"); }),
              HasSubstr("a gap or a move"));
  EXPECT_EQ(at("<4,5>+11"), Position({4, 5, 11}));
  EXPECT_EQ(at("[4,5]∪{11}"), Position({4, 5, 11}));
  EXPECT_EQ(at("{9}+11+13"), Position({9, 11, 13}));
}

TEST(Notation, ARangeThatSageWouldStepOtherwiseIsRefused) {
  EXPECT_THAT(input_error_of([] { at("[20,21,25..33]"); }), HasSubstr("may step by 4 or by 1"));
  EXPECT_EQ(at("{20,21,25..29}"), Position({20, 21, 25, 26, 27, 28, 29}));
  EXPECT_EQ(at("[20..21,23..25]"), Position({20, 21, 23, 24, 25}));
  EXPECT_EQ(at("{10,12..14 step 1}"), Position({10, 12, 13, 14}));
  EXPECT_EQ(at("{10..17 step 3}"), Position({10, 13, 16}));
}

}  // namespace
}  // namespace sylver
