// The counts are those of the OEIS: A007323 by genus, A124506 by Frobenius number, A158278 for symmetric
// ones.
#include "semigroup/enumeration.hpp"

#include <set>

#include "support/support.hpp"

namespace sylver {
namespace {

Numbers positions_by(Invariant invariant, const TreeBounds& bounds) {
  Numbers counts;
  for (const SemigroupCount& count : count_semigroups(bounds, invariant, 0, [] {}))
    counts.push_back(count.positions);
  return counts;
}

Number quiet_ends_with(int frobenius) {
  std::set<Position> found;
  for_each_quiet_end(frobenius, [&](const Gaps& gaps) {
    const Position position = position_of(gaps);
    EXPECT_TRUE(position.frobenius() == frobenius && position.is_quiet_end() == true) << position;
    EXPECT_TRUE(found.insert(position).second);
  });
  return std::ssize(found);
}

TEST(Enumeration, CountsByGenusAndFrobeniusNumber) {
  EXPECT_THAT(positions_by(Invariant::genus, {{}, 12, 23}),
              ElementsAre(1, 1, 2, 4, 7, 12, 23, 39, 67, 118, 204, 343, 592));
  EXPECT_THAT(positions_by(Invariant::frobenius, {{}, 12, 12}),
              ElementsAre(0, 1, 1, 2, 2, 5, 4, 11, 10, 21, 22, 51, 40));
  EXPECT_EQ(positions_by(Invariant::genus, {{}, 25, 49}).back(), 467224);
}

TEST(Enumeration, WideBitsetsCountTheSame) {
  EXPECT_EQ(positions_by(Invariant::genus, {at("7"), 14, 200}),
            positions_by(Invariant::genus, {at("7"), 14, 27}));
}

TEST(Enumeration, CountsWhatItWalks) {
  check_property(30, [] {
    const int last = static_cast<int>(draw(1, 12));
    const int deep = static_cast<int>(draw(0, last));
    const TreeBounds bounds{Position({draw(2, 20), draw(2, 40)}), last, static_cast<int>(draw(1, 2 * last))};
    const std::vector<SemigroupCount> counts = count_semigroups(bounds, Invariant::genus, deep, [] {});
    bool is_right = true;
    for (int genus = 1; genus <= last; ++genus) {
      SemigroupCount walked;
      for_each_semigroup(bounds, Invariant::genus, genus, [&](const Gaps& gaps) {
        ++walked.positions;
        walked.quiet_ends += position_of(gaps).is_quiet_end() == true ? 1 : 0;
      });
      is_right &= counts[genus].positions == walked.positions &&
                  counts[genus].quiet_ends == walked.quiet_ends &&
                  counts[genus].deep == (genus > deep ? walked.positions : 0);
    }
    return is_right;
  });
}

TEST(Enumeration, WalksInTheOrderOfTheGaps) {
  EXPECT_THAT(semigroups_to_genus(3),
              ElementsAre(at("2 3"), at("3 4 5"), at("2 5"), at("4..7"), at("3 5 7"), at("3 4"), at("2 7")));
}

TEST(Enumeration, QuietEndsAreThoseOfTheTree) {
  const std::vector<SemigroupCount> counts = count_semigroups({{}, 25, 25}, Invariant::frobenius, 0, [] {});
  for (int frobenius = 1; frobenius <= 25; ++frobenius)
    EXPECT_EQ(quiet_ends_with(frobenius), counts[frobenius].quiet_ends);
  EXPECT_EQ(quiet_ends_with(25), 44);
}

TEST(EnumerationSlow, AgreesWithTheOeis) {
  const auto rows = known_values("published/semigroup-counts.tsv");
  SKIP_WITHOUT(rows);
  const Numbers by_genus = positions_by(Invariant::genus, {{}, 32, 63});
  const Numbers by_frobenius = positions_by(Invariant::frobenius, {{}, 44, 44});
  for (const auto& row : rows) {
    const int n = std::stoi(row.at("n"));
    const std::string& sequence = row.at("sequence");
    std::optional<Number> ours;
    if (sequence == "A007323" && n <= 32) ours = by_genus[n];
    if (sequence == "A124506") ours = by_frobenius.at(n);
    if (sequence == "A158278") ours = quiet_ends_with(2 * n - 1);
    EXPECT_TRUE(!ours || std::to_string(*ours) == row.at("value")) << sequence << " at " << n;
  }
}

}  // namespace
}  // namespace sylver
