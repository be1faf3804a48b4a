#include <set>

#include "cost/sweep_cost.hpp"
#include "engine/finite/layers/layers.hpp"
#include "engine/finite/trie/trie_sweep.hpp"
#include "engine/reference/reference_solver.hpp"
#include "machine/parallel.hpp"
#include "search/sweeps.hpp"
#include "support/support.hpp"

namespace sylver {
namespace {

class Sweeps : public testing::Test {
 protected:
  std::unique_ptr<Sweep> swept(const Region& region, SweepMethod method = {}, int threads = 2) {
    std::unique_ptr<Sweep> sweep = make_sweep(region, memory, method);
    with_threads(threads, [&] { sweep->run(budget); });
    return sweep;
  }

  std::unique_ptr<Sweep> by_trie(const Region& region, bool portable = false, int threads = 2) {
    std::unique_ptr<Sweep> sweep;
    with_threads(threads, [&] {
      sweep = make_trie_sweep(region, memory, {portable});
      if (!sweep) throw std::logic_error("no trie holds the region");
      sweep->run(budget);
    });
    return sweep;
  }

  static std::set<Position> p_positions_of(const Sweep& sweep) {
    std::set<Position> positions;
    for (int genus = 1; genus <= sweep.decided_genus(); ++genus)
      sweep.for_each_p_position(genus, [&](const Gaps& gaps) { positions.insert(position_of(gaps)); });
    EXPECT_EQ(positions.size(), sweep.counts().p_positions);
    return positions;
  }

  /// By the trie and on every kernel that fits, both instruction sets and three numbers of threads.
  bool agrees_with_reference(const Region& region, const std::vector<Position>& positions) {
    std::vector<Numbers> expected;
    expected.reserve(positions.size());
    ReferenceSolver reference(budget);
    for (const Position& position : positions) expected.push_back(reference.winning_moves(position));
    std::vector<std::optional<KernelKind>> kernels{std::nullopt};
    for (const KernelKind kernel : kernels_for(region)) kernels.emplace_back(kernel);
    for (const std::optional<KernelKind> kernel : kernels) {
      for (const auto& [threads, portable] : {std::pair{1, false}, {2, true}, {7, false}}) {
        const std::unique_ptr<Sweep> sweep =
            kernel ? swept(region, {kernel, portable}, threads) : by_trie(region, portable, threads);
        for (std::size_t index = 0; index < positions.size(); ++index) {
          const Gaps gaps = gaps_of(positions[index]);
          if (sweep->winning_moves(gaps, budget) != expected[index] ||
              sweep->is_p(gaps) != expected[index].empty()) {
            ADD_FAILURE() << positions[index] << " on kernel " << (kernel ? static_cast<int>(*kernel) : -1)
                          << ", " << threads << " threads";
            return false;
          }
        }
      }
    }
    return true;
  }

  MemoryAccount memory;
  SearchContext context{memory};
  Budget budget{context, std::nullopt};
};

using SweepsSlow = Sweeps;

TEST_F(Sweeps, AgreeWithTheReferenceToGenus11) {
  EXPECT_TRUE(agrees_with_reference({{Position()}, 11}, semigroups_to_genus(11)));
}

TEST_F(SweepsSlow, AgreeWithTheReferenceToGenus16) {
  const Region census{{Position()}, 16};
  ASSERT_EQ(kernels_for(census).size(), 4U);
  EXPECT_TRUE(agrees_with_reference(census, semigroups_to_genus(16)));
  // The 16-lane kernel needs a small common member.
  for (Number member = 2; member <= 16; ++member) {
    std::vector<Position> positions = semigroups_to_genus(16);
    std::erase_if(positions, [&](const Position& position) { return position.multiplicity() != member; });
    const Region region{{Position({member})}, 16};
    ASSERT_EQ(kernels_for(region).size(), 5U);
    EXPECT_TRUE(agrees_with_reference(region, positions));
  }
}

bool has_random_roots_right(Number most_genus,
                            const std::function<bool(const std::vector<Position>&)>& check) {
  const Number multiplicity = draw(2, 20);
  std::vector<Position> roots(draw(1, 6));
  for (Position& root : roots) {
    root = Position({multiplicity});
    while (root.genus().value_or(kLargestNumber) > most_genus)
      root = root.play(draw(multiplicity, multiplicity + 40));
  }
  return check(roots);
}

TEST_F(Sweeps, AgreeWithTheReferenceOnRandomRoots) {
  check_property(12, [&] {
    return has_random_roots_right(20,
                                  [&](const auto& roots) { return agrees_with_reference({roots}, roots); });
  });
}

TEST_F(SweepsSlow, AgreeWithTheReferenceOnLargerRandomRoots) {
  check_property(20, [&] {
    return has_random_roots_right(30,
                                  [&](const auto& roots) { return agrees_with_reference({roots}, roots); });
  });
}

TEST_F(Sweeps, AgreeWithTheReferenceAtTheEdgesOfWordsAndLanes) {
  for (const char* text : {"4 6 63 65", "4 6 65 67", "2 129", "2 131", "2 257", "2 259", "2 499", "2 501",
                           "2 513", "4 6 127 129", "3 67"}) {
    EXPECT_TRUE(agrees_with_reference({{at(text)}}, {at(text)}));
  }
}

// A change of these counts is a change of the algorithm, and must be deliberate.
TEST_F(SweepsSlow, HaveOneSignatureOnEveryPath) {
  const Region region{{at("16,20,27,28,78")}};
  for (const KernelKind kernel : {KernelKind::kunz16, KernelKind::kunz32}) {
    for (const bool portable : {false, true}) {
      EXPECT_EQ(swept(region, {kernel, portable}, portable ? 7 : 1)->counts(),
                (SweepCounts{49213, 34766, 11554}));
    }
  }
  EXPECT_EQ(swept(region, {KernelKind::bits256})->counts(), (SweepCounts{49213, 34766, 11554}));
}

TEST_F(SweepsSlow, TheTrieHasOneSignatureOnEveryPath) {
  for (const int threads : {1, 2, 7}) {
    EXPECT_EQ(by_trie({{at("16 19")}}, threads == 2, threads)->counts(), (SweepCounts{1786915, 0, 335493}));
  }
}

// These are large enough to be cut into many tasks, in both ways, and to have some begun again.
TEST_F(SweepsSlow, TheTrieFindsThePPositionsOfTheLayeredSweep) {
  const std::vector<Region> regions{{{Position()}, 23},
                                    {{Position()}, INT_MAX, 33},
                                    {{at("12")}, 36},
                                    {{at("5 251")}},
                                    {{at("17 19 21")}},
                                    {{at("48..90")}, INT_MAX, 30},
                                    {{at("14 17 45"), at("14 19 25"), at("14 15"), at("14 22 27 31")}}};
  for (const Region& region : regions)
    EXPECT_EQ(p_positions_of(*by_trie(region, false, 7)), p_positions_of(*swept(region)))
        << region.roots.front();
}

TEST_F(Sweeps, TheTrieLeavesToTheLayersOnlyALargeMultiplicity) {
  EXPECT_EQ(make_trie_sweep({{at("49..97")}}, memory), nullptr);
}

TEST_F(SweepsSlow, TheTrieTakesAnyRootsAndAnyFrobeniusNumber) {
  const std::vector<Position> all = semigroups_to_genus(15);
  check_property(12, [&] {
    Region many;
    const Number one_in = draw(2, 60);
    for (const Position& position : all) {
      if (draw(1, one_in) == 1) many.roots.push_back(position);
    }
    return p_positions_of(*by_trie(many, false, static_cast<int>(draw(1, 7)))) ==
           p_positions_of(*swept(many));
  });
  for (const char* tall : {"2 1027", "3 700", "4 6 1201", "6 9 1000"})
    EXPECT_EQ(p_positions_of(*by_trie({{at(tall)}}, false, 3)), p_positions_of(*swept({{at(tall)}}))) << tall;
}

TEST_F(Sweeps, GiveTheirMemoryBack) {
  swept({{at("11 13")}});
  by_trie({{at("11 13")}});
  EXPECT_EQ(memory.used(), 0U);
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
