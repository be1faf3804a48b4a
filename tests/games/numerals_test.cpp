#include "games/numerals.hpp"

#include <numeric>

#include "support/support.hpp"

namespace sylver::games {
namespace {

TEST(Numerals, HaveTheirKnownForms) {
  const std::vector<Words> cases{{"477", "base:6", "2113"},
                                 {"477", "base:-4", "21211"},
                                 {"13/54", "base:6", "0.124"},
                                 {"1/3", "base:2", "0.(01)"},
                                 {"7/20", "base:-4", "1.3(2)"},
                                 {"100", "fibonacci", "1000010100"},
                                 {"127", "factorial", "10101"},
                                 {"33", "balanced-ternary", "1 1 -1 0"},
                                 {"6", "prime", "1 1"},
                                 {"1", "prime", "0"},
                                 {"5/4", "prime", "1 0 -2"},
                                 {"-255", "base:16", "-ff"},
                                 {"0", "fibonacci", "0"},
                                 {"-2", "balanced-ternary", "-1 1"},
                                 {"-7323/2", "base:60", "- 1 1 1 . 30"},
                                 {"39916799", "factorial", "10 9 8 7 6 5 4 3 2 1"}};
  for (const Words& one : cases) {
    EXPECT_EQ(sylver({"numeral", one[0], "--system", one[1]}).out, one[2] + "\n");
    EXPECT_EQ(sylver({"numeral", one[2], "--system", one[1], "--parse"}).out, one[0] + "\n");
  }
  EXPECT_EQ(sylver({"numeral", "1", "1", "-1", "0", "--system", "balanced-ternary", "--parse"}).out, "33\n");
  EXPECT_EQ(write_numeral("0.1(6)", "base:6"), "0.1");
}

TEST(Numerals, MakeRoundTrips) {
  const auto returns = [](const std::string& value, const std::string& system) {
    return read_numeral(write_numeral(value, system), system) == value;
  };
  check_property(300, [&] {
    const Number above = draw(-3000, 3000);
    const Number below = draw(1, 90);
    const Number divisor = std::gcd(above, below);
    const std::string fraction =
        std::to_string(above / divisor) + (below == divisor ? "" : "/" + std::to_string(below / divisor));
    const std::string integer = std::to_string(draw(-999'999'999, 999'999'999) * draw(1, 999'999'999));
    const std::string base =
        "base:" + std::to_string((draw(0, 1) == 0 ? draw(2, 5) : draw(2, 70)) * (2 * draw(0, 1) - 1));
    return returns(fraction, base) && returns(integer, base) && (above <= 0 || returns(fraction, "prime")) &&
           returns(integer, "fibonacci") && returns(integer, "factorial") &&
           returns(integer, "balanced-ternary");
  });
  // The ends of the range of a fraction in the base -4.
  for (const char* value : {"1/5", "-4/5"}) EXPECT_TRUE(returns(value, "base:-4"));
}

TEST(Numerals, RefuseWhatIsTooLongOrIllFormed) {
  const std::vector<Words> values{{"1/1000003", "base:10", "10,000 digits"},
                                  {"1000003", "prime", "10,000 digits"},
                                  {"1/0", "base:2", "denominator"},
                                  {"1/2", "fibonacci", "only integers"},
                                  {"0", "prime", "positive"},
                                  {"5", "base:1", "no base 1"},
                                  {"5", "fibonaci", "did you mean"},
                                  {"ff", "base:16", "--parse"},
                                  {"", "base:2", "no digit"},
                                  {std::string(3000, '9'), "fibonacci", "10,000 digits"}};
  for (const Words& one : values)
    EXPECT_THAT(input_error_of([&] { write_numeral(one[0], one[1]); }), HasSubstr(one[2]));
  const std::vector<Words> numerals{{"102", "base:2", "the digit 2"},
                                    {"110", "fibonacci", "side by side"},
                                    {"12", "factorial", "the digit 2"},
                                    {"2 0", "balanced-ternary", "the digit 2"},
                                    {"1.(", "base:2", "no digit"},
                                    {"999999999", "prime", "10,000 digits"},
                                    {std::string(10'001, '1'), "base:2", "10,000 digits"}};
  for (const Words& one : numerals)
    EXPECT_THAT(input_error_of([&] { read_numeral(one[0], one[1]); }), HasSubstr(one[2]));
}

}  // namespace
}  // namespace sylver::games
