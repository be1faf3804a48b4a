#include <set>

#include "base/machine/parallel.hpp"
#include "engine/cost/sweep_cost.hpp"
#include "engine/nim/nim_table.hpp"
#include "engine/reference/reference_solver.hpp"
#include "semigroup/enumeration.hpp"
#include "support/support.hpp"
#include "support/sweep_signature.hpp"

namespace sylver {
namespace {

class Sweeps : public testing::Test {
 protected:
  /// On every instruction set, each time with other threads, another size of task and another stretch.
  void for_each_way(const Region& region, const std::function<void(const Sweep&)>& check) {
    const std::vector<Instructions> usable = usable_instructions();
    for (const auto& [way, threads, task_work, stretch] : {std::tuple{0U, 1, 1U << 30, std::optional<int>()},
                                                           {1U, 2, 0U, {}},
                                                           {2U, 7, 1U << 10, 5},
                                                           {2U, 1, 0U, 1}}) {
      SCOPED_TRACE(testing::Message() << "instructions " << way << ", " << threads << " threads");
      const SweepMethod method{
          .instructions = usable[way % usable.size()], .task_work = task_work, .stretch = stretch};
      with_threads(threads, [&] {
        Sweep sweep(region, memory, method);
        sweep.run(budget);
        check(sweep);
      });
    }
  }

  bool agrees_with_reference(const Region& region, const std::vector<Position>& positions) {
    std::vector<Numbers> expected;
    expected.reserve(positions.size());
    ReferenceSolver reference(budget);
    for (const Position& position : positions) expected.push_back(reference.winning_moves(position));
    for_each_way(region, [&](const Sweep& sweep) {
      for (std::size_t index = 0; index < positions.size(); ++index) {
        const Gaps gaps = gaps_of(positions[index]);
        const Sweep::WinningMoves found = sweep.winning_moves(gaps, budget);
        ASSERT_TRUE(found.are_all) << positions[index];
        ASSERT_EQ(found.moves, expected[index]) << positions[index];
        ASSERT_EQ(sweep.is_p(gaps), expected[index].empty()) << positions[index];
      }
    });
    return !HasFailure();
  }

  /// Nim values come from every position and every move, and are 0 exactly at the P-positions.
  bool has_the_p_positions_of_nim_values(const Region& region) {
    const std::unique_ptr<NimTable> table = make_nim_table(region, memory);
    table->run(budget);
    const RegionGaps bounds = RegionGaps::of(region, memory);
    std::set<Gaps> expected;
    for (const Gaps& root : bounds.roots) {
      for (int genus = 1; genus <= std::min(root.count(), bounds.max_genus); ++genus) {
        for_each_semigroup({position_of(root), genus, root.highest()}, Invariant::genus, genus,
                           [&](const Gaps& gaps) {
                             if (table->value(gaps) == 0) expected.insert(narrowest(gaps));
                           });
      }
    }
    std::uint64_t checksum = 0;
    for (const Gaps& position : expected) checksum += checksum_term(position);
    std::optional<SweepCounts> counts;
    for_each_way(region, [&](const Sweep& sweep) {
      if (!counts) counts = {sweep.counts().nodes, sweep.counts().cubes, expected.size()};
      EXPECT_EQ(signature_of(sweep), (SweepSignature{*counts, checksum})) << region.roots.front();
    });
    return !HasFailure();
  }

  MemoryAccount memory;
  SearchContext context{memory};
  Budget budget{context, std::nullopt};
};

using SweepsSlow = Sweeps;

TEST_F(Sweeps, AgreeWithTheReferenceToGenus11) {
  EXPECT_TRUE(agrees_with_reference({{Position()}, 11}, semigroups_to_genus(11)));
}

TEST_F(SweepsSlow, AgreeWithTheReferenceToGenus17) {
  const std::vector<Position> all = semigroups_to_genus(17);
  EXPECT_TRUE(agrees_with_reference({{Position()}, 17}, all));
  for (Number member = 2; member <= 16; ++member) {
    std::vector<Position> positions = all;
    std::erase_if(positions, [&](const Position& position) { return position.multiplicity() != member; });
    EXPECT_TRUE(agrees_with_reference({{Position({member})}, 17}, positions));
  }
}

std::vector<Position> random_roots(Number most_genus) {
  const Number multiplicity = draw(2, 20);
  std::vector<Position> roots(draw(1, 6));
  for (Position& root : roots) {
    root = Position({multiplicity + draw(0, 1)});
    while (root.genus().value_or(kLargestNumber) > most_genus)
      root = root.play(draw(multiplicity, multiplicity + 60));
  }
  return roots;
}

TEST_F(Sweeps, AgreeWithTheReferenceOnRandomRoots) {
  check_property(12, [&] {
    const std::vector<Position> roots = random_roots(20);
    return agrees_with_reference({roots}, roots);
  });
}

TEST_F(SweepsSlow, AgreeWithTheReferenceOnLargerRandomRoots) {
  check_property(20, [&] {
    const std::vector<Position> roots = random_roots(32);
    return agrees_with_reference({roots}, roots);
  });
}

TEST_F(Sweeps, AgreeWithTheReferenceAtTheEdgesOfWordsAndWindows) {
  for (const char* text : {"2 3", "2 5", "4 6 63 65", "4 6 65 67", "2 129", "2 131", "2 257", "2 259",
                           "2 513", "4 6 127 129", "3 67"}) {
    EXPECT_TRUE(agrees_with_reference({{at(text)}}, {at(text)}));
  }
}

TEST_F(Sweeps, KeepExactlyThePPositionsOfTheirRegion) {
  for (const Region& region : std::vector<Region>{{{Position()}, 13},
                                                  {{Position()}, INT_MAX, 19},
                                                  {{at("9 11")}},
                                                  {{at("7 12"), at("8 11 14")}, 24}})
    EXPECT_TRUE(has_the_p_positions_of_nim_values(region));
}

TEST_F(SweepsSlow, KeepExactlyThePPositionsOfLargeTallAndWideRegions) {
  const std::vector<Region> regions{
      {{Position()}, 23},
      {{Position()}, INT_MAX, 33},
      {{at("12")}, 30},
      {{at("5 101")}},
      {{at("17 19 21 22")}},
      {{at("70..139")}, 19},
      {{at("14 17 25 45"), at("14 19 25 29"), at("14 15 37"), at("14 22 27 31")}},
      {{at("2 1027")}},
      {{at("3 400")}},
      {{at("4 6 1201")}},
      {{at("6 9 301"), at("6 9 302"), at("6 9 304"), at("6 9 305")}}};
  for (const Region& region : regions) EXPECT_TRUE(has_the_p_positions_of_nim_values(region));
}

TEST_F(SweepsSlow, KeepExactlyThePPositionsAboveRandomRootsWithinRandomBounds) {
  const std::vector<Position> all = semigroups_to_genus(15);
  check_property(8, [&] {
    Region many;
    const Number one_in = draw(2, 60);
    for (const Position& position : all) {
      if (draw(1, one_in) == 1) many.roots.push_back(position);
    }
    return has_the_p_positions_of_nim_values(many);
  });
  check_property(40, [&] {
    return has_the_p_positions_of_nim_values(
        {random_roots(40), static_cast<int>(draw(10, 45)), static_cast<int>(draw(20, 120))});
  });
}

// The P-positions are as many as the sweeps of release 1.2 found. A change of the other counts is a change of
// the method, and must be deliberate.
TEST_F(SweepsSlow, HaveOneSignatureOnEveryPath) {
  for_each_way({{at("16 19")}}, [&](const Sweep& sweep) {
    EXPECT_EQ(signature_of(sweep), (SweepSignature{{14745, 1403664, 335493}, 4276163277053060555}));
  });
}

// Here images rest for whole stretches. The signature is that of a sweep in which none rests.
TEST_F(SweepsSlow, HaveOneSignatureWhetherImagesRestOrNot) {
  for_each_way({{at("12 15 21 2500"), at("12 15 21 2501")}}, [&](const Sweep& sweep) {
    EXPECT_EQ(signature_of(sweep), (SweepSignature{{1182789, 553330, 448205}, 2189484582360514116}));
  });
}

// It is stopped from its own report of progress, ever later.
TEST_F(Sweeps, SayOnlyWhatTheyHaveProvedWhenCutShort) {
  const Position root = at("10 13");
  const Numbers all = ReferenceSolver(budget).winning_moves(at("10 13 17 21"));
  std::set<std::pair<bool, std::size_t>> answers;
  for (int allowed = 1; !answers.contains({true, all.size()}); ++allowed) {
    std::stop_source stop;
    int reports = 0;
    const SearchContext impatient{memory, stop.get_token(), [&](std::string_view, std::optional<double>) {
                                    if (++reports == allowed) stop.request_stop();
                                  }};
    with_threads(1, [&] {
      Sweep sweep({{root}}, memory, {.task_work = 0});
      try {
        sweep.run(Budget(impatient, std::nullopt));
      } catch (const Stopped&) {
        EXPECT_FALSE(sweep.winning_moves(gaps_of(root), budget).are_all);
      }
      const Sweep::WinningMoves found = sweep.winning_moves(gaps_of(at("10 13 17 21")), budget);
      EXPECT_TRUE(found.are_all ? found.moves == all : std::ranges::includes(all, found.moves));
      answers.emplace(found.are_all, found.moves.size());
    });
    ASSERT_FALSE(HasFailure());
  }
  EXPECT_GT(answers.size(), 1U);
}

TEST_F(Sweeps, GiveTheirMemoryBack) {
  for_each_way({{at("11 13")}}, [&](const Sweep&) { EXPECT_GT(memory.used(), 0U); });
  EXPECT_EQ(memory.used(), 0U);
}

TEST(Pext, IsAvoidedOnAmdBeforeZen3) {
  EXPECT_TRUE(has_slow_pext("AuthenticAMD", 0x00800f12));  // Zen 1
  EXPECT_TRUE(has_slow_pext("AuthenticAMD", 0x00830f10));  // Zen 2
  EXPECT_TRUE(has_slow_pext("HygonGenuine", 0x00900f01));
  EXPECT_FALSE(has_slow_pext("AuthenticAMD", 0x00a00f11));  // Zen 3
  EXPECT_FALSE(has_slow_pext("AuthenticAMD", 0x00b00f21));  // Zen 5
  EXPECT_FALSE(has_slow_pext("GenuineIntel", 0x000306f2));  // Haswell
}

TEST(RegionSize, IsWithinAFactorOfThree) {
  for (const auto& [root, positions] :
       {std::pair{"16 19", 6131699.0}, {"16,20,28,86,105", 7037508.0}, {"13 17", 313294.0}}) {
    EXPECT_NEAR(std::log(estimate_size({{at(root)}}).positions / positions), 0, std::log(3)) << root;
  }
  EXPECT_GT(estimate_size({{at("100 101")}}).sweep.core_seconds, kHopelessSeconds);
}

}  // namespace
}  // namespace sylver
