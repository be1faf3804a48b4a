#include <fmt/format.h>

#include "support/support.hpp"

namespace sylver {
namespace {

FamilyVerdict for_every_n(const std::string& family, const SearchOptions& options = {}) {
  return Solver().solve_family(Family::parse(family), {options});
}

void expect_agreement(const FamilyVerdict& family, Number n, const SearchOptions& options) {
  const Verdict stated = family.at(n);
  const Verdict solved = solve(family.family.at(n), options);
  const std::string where = fmt::format("{} at {}", family.family.to_string(), n);
  EXPECT_EQ(stated.outcome, solved.outcome) << where;
  if (stated.moves_complete) {
    EXPECT_EQ(stated.winning_moves, solved.winning_moves) << where;
  } else {
    EXPECT_THAT(solved.winning_moves, testing::IsSupersetOf(stated.winning_moves)) << where;
  }
}

TEST(Families, AreReadAsPeopleWriteThem) {
  for (const char* text :
       {"{4,6,2n+1,2n+3}", "4 6 2n+1 2n+3", "<2n + 3, 6, 2*n + 1, 4, 10>",
        "$\\langle 4, 6, 2n+1, 2(n+1)+1 \\rangle$", "{4, 6, 2n+1..2n+3 step 2}", "{4,6,3+2n,2·n+1,1+n+n}"})
    EXPECT_EQ(Family::parse(text).to_string(), "{4,6,2n+1,2n+3}") << text;
  EXPECT_EQ(Family::parse("{4,14,n−2,n}").first(), 3);
  EXPECT_EQ(Family::parse("{4,6,2n-3}").first(), 2);
  EXPECT_TRUE(Family::is_written_in("8 10 n"));
  EXPECT_FALSE(Family::is_written_in("\\langle 4,5 \\rangle"));
  for (const auto& [text, cause] :
       std::map<std::string, std::string>{{"{4,6,n^2}", "not of the form an+c"},
                                          {"{4,6,n*n}", "not of the form an+c"},
                                          {"{4,6,n%7}", "not of the form an+c"},
                                          {"{4,6,min(n,9)}", "not of the form an+c"},
                                          {"{4,6,9-n}", "does not grow"},
                                          {"{4,6,n-n+5}", "does not grow"},
                                          {"{4,6,n..2n}", "changes its length"},
                                          {"{4,6,n,m}", "unknown name 'm'"},
                                          {"{4,6,1001n}", "too large"},
                                          {"{n,n+2,...,n+8}", "write each number out"},
                                          {"{0,6,n}", "0 cannot be named"}})
    EXPECT_THAT(input_error_of([&, &text = text] { Family::parse(text); }), HasSubstr(cause)) << text;
}

TEST(Families, HaveThePublishedOutcomes) {
  const std::vector<std::tuple<std::string, Number, Number, Numbers>> published{
      {"{4,6,n,n+2}", 1, 4, {1}},
      {"{4,10,n,n+2}", 7, 8, {}},
      {"{4,10,n,n+6}", 5, 8, {}},
      {"{4,14,n,n+6}", 1, 8, {1}},
      {"{4,14,n-2,n}", 5, 8, {5, 13}}};
  for (const auto& [text, residue, modulus, failures] : published) {
    const FamilyVerdict verdict = for_every_n(text);
    ASSERT_EQ(modulus % verdict.period(), 0) << text;
    Numbers not_p;
    for (Number n = residue; n < verdict.from + modulus; n += modulus) {
      if (verdict.at(n).outcome != Outcome::P) not_p.push_back(n);
    }
    EXPECT_EQ(not_p, failures) << text;
  }
}

TEST(Families, HaveTheLeastPeriodAndStart) {
  const FamilyVerdict verdict = for_every_n("{8,10,n}");
  ASSERT_EQ(verdict.period(), 16);
  EXPECT_EQ(verdict.from, 266);
  const Numbers offsets{22, 22, 22, -22, -22, -22, -14, 14};
  for (Number residue = 0; residue < 16; ++residue)
    EXPECT_THAT(verdict.residues[residue].winning_moves,
                ElementsAre(residue % 2 == 0 ? Linear{0, 22} : Linear{1, offsets[residue / 2]}));
  EXPECT_NE(verdict.residues[265 % 16].at(265).winning_moves, solve(at("8 10 265")).winning_moves);
  EXPECT_EQ(for_every_n("{2,n}").period(), 1);
  EXPECT_EQ(for_every_n("{2,n}").from, 4);
}

TEST(Families, AgreeWithMinimaxAndWithSolve) {
  check_property(25, [] {
    const Position half({draw(2, 4), draw(3, 7), draw(4, 9)});
    assume(half.is_finite() && half.genus() <= 6);
    std::vector<Linear> varying;
    for (Number count = draw(1, 3); count > 0; --count) varying.push_back({draw(1, 3), draw(-4, 9)});
    const FamilyVerdict verdict = Solver().solve_family({half.scaled(2), varying});
    for (Number n = verdict.family.first(); n < 12; ++n) {
      if (verdict.family.at(n).genus().value_or(kLargestNumber) <= 18)
        expect_agreement(verdict, n, {.engine = Engine::reference});
    }
    for (const Number n : {verdict.from, draw(12, 60), draw(12, 60)})
      expect_agreement(verdict, n,
                       {.engine = verdict.family.at(n).genus() <= 100 && verdict.family.at(n).is_finite()
                                      ? Engine::sweep
                                      : Engine::automatic});
    expect_agreement(verdict, verdict.from + draw(1000, 9000), {});
    return verdict.limit() == Limit::none && !testing::Test::HasFailure();
  });
}

TEST(Families, ReadRowsThatTheSieveHasLongDropped) {
  const FamilyVerdict verdict = for_every_n("{8,30,34,n}");
  EXPECT_EQ(verdict.period(), 1);
  EXPECT_EQ(verdict.at(49337).outcome, Outcome::P);
  EXPECT_THAT(verdict.at(1'000'001).winning_moves, ElementsAre(49337));
  for (const Number n : {Number{20'001}, Number{49'345}, verdict.from - 1}) expect_agreement(verdict, n, {});
  EXPECT_THAT(describe(verdict), HasSubstr("and so on to n = 49401; --json lists them all"));
}

TEST(Families, FallToTheoremsWhereTheSieveDoesNotApply) {
  for (const char* text : {"{3,n}", "{5,n}", "{25,n}", "{n,n+1}", "{2n+1,3n+1}", "{4,2n+1}", "{6,9,n}",
                           "{4,5,n}", "{5n}", "{8,12,8n+2,8n+6}", "{8,14,2n}"}) {
    const FamilyVerdict verdict = for_every_n(text);
    EXPECT_EQ(verdict.limit(), Limit::none) << text;
    for (Number n = 1; n <= 5; ++n) expect_agreement(verdict, n, {});
  }
  EXPECT_EQ(for_every_n("{8,12,8n+2,8n+6}").at(1'000'000).outcome, Outcome::P);
  EXPECT_EQ(for_every_n("{n,n+1}").from, 3);
  EXPECT_EQ(for_every_n("{5,n}").at(1000).outcome, Outcome::P);
}

TEST(Families, AreRefusedWhereOnlyAPatternCouldBeGiven) {
  for (const char* text : {"{12,20,28,n,n+8}", "{4,n}", "{9,n}", "{n}", "{n,n+2}", "{n,n+1,n+2}",
                           "{12,21,27,n}", "{8,12,8n+6,8n+10}", "{6,9,n,n+1}"}) {
    const Finished refused = sylver({"solve", text});
    EXPECT_EQ(refused.status, 2) << text;
    EXPECT_THAT(refused.error, testing::AllOf(HasSubstr("no theorem covers"), HasSubstr("kind = \"family\"")))
        << text;
  }
  EXPECT_THAT(sylver({"solve", "{5,n}", "--no-theorems"}).error, HasSubstr("--no-theorems leaves no method"));
  EXPECT_THAT(sylver({"solve", "{100000,100001,n}"}).error, HasSubstr("too large"));
  EXPECT_THAT(sylver({"solve", "{4,6,x,x+2}"}).error, HasSubstr("written in the letter n"));
  EXPECT_THAT(sylver({"solve", "{4,6,n}", "--moves", "none"}).error, HasSubstr("all its winning moves"));
  EXPECT_THAT(sylver({"explain", "{8,10,n}"}).error, HasSubstr("only solve and prove take"));
}

TEST(Families, KeepWhatIsProvedBeforeALimit) {
  const FamilyVerdict whole = for_every_n("{10,26,44,n}");
  const FamilyVerdict part = for_every_n("{10,26,44,n}", {.max_move = 1000});
  EXPECT_EQ(part.limit(), Limit::moves);
  EXPECT_EQ(part.at(1'000'001).outcome, Outcome::unknown);
  EXPECT_EQ(part.at(901).winning_moves, whole.at(901).winning_moves);
  for (Number n = 1; n < 3000; ++n) {
    const Verdict known = part.at(n);
    ASSERT_TRUE(known.outcome == Outcome::unknown || known.outcome == whole.at(n).outcome) << n;
    ASSERT_TRUE(std::ranges::includes(whole.at(n).winning_moves, known.winning_moves)) << n;
    ASSERT_EQ(known.moves_complete, known.limit == Limit::none) << n;
    ASSERT_TRUE(!known.moves_complete || known.winning_moves == whole.at(n).winning_moves) << n;
  }
  EXPECT_EQ(sylver({"solve", "{10,26,44,n}", "--max-move", "1000", "--strict"}).status, 1);
  // The fixed part is short, so its theorem gives the outcome of the odd n that the sieve has not reached.
  EXPECT_EQ(for_every_n("{12,16,22,n}", {.max_move = 500}).at(1'000'001).outcome, Outcome::N);
}

TEST(Families, ArePrintedAsTextAndAsJson) {
  EXPECT_EQ(sylver({"solve", "4", "6", "2n+1", "2n+3"}).out,
            "{4,6,2n+1,2n+3}, for every n from 1 on.\n1 exception:\n  n = 1  N, won by 2\n"
            "All remaining n, which include every n from 2 on:\n  n ≡ 0 mod 2    P\n  n ≡ 1 mod 2    N, won "
            "by 2n-1\n"
            "No other move wins.\nProof for large n: the periods of the sieve.\n");
  const Json json = sylver({"solve", "{8,10,n}", "--json"}).rows().at(0);
  EXPECT_EQ(json["family"], "{8,10,n}");
  EXPECT_EQ(json["exceptions"].size(), json["from"].get<std::size_t>() - 1);
  EXPECT_EQ(json["exceptions"][21]["n"], 22);
  EXPECT_EQ(json["exceptions"][21]["outcome"], "P");
  EXPECT_EQ(json["residues"][13]["winning_moves"], Json::parse(R"([{"n": 1, "plus": -14}])"));
  EXPECT_THAT(sylver({"solve", "{8,10,n}", "--format", "latex", "--label", "eight"}).out,
              testing::AllOf(HasSubstr("\\begin{proposition}\\label{eight}"),
                             HasSubstr("$n \\equiv 1$, $3$, $5 \\pmod{16}$: N, won by $n+22$.")));
}

}  // namespace
}  // namespace sylver
