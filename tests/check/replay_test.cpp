// The checker's replay of even parts: its outcomes, and its use of memory, threads and a scratch folder.
#include <bit>
#include <csignal>
#include <numeric>
#include <random>
#include <regex>
#include <thread>

#include "proof/proof.hpp"
#include "support/jobs.hpp"

namespace sylver {
namespace {

/// The game by its rules alone. A finite position is the set of its gaps, which must all be below 64.
class PlainGame {
 public:
  using GapBits = std::uint64_t;

  static GapBits generated_by(const Numbers& generators) {
    GapBits gaps = ~GapBits{1};
    for (const Number generator : generators) gaps = after(gaps, generator);
    return gaps;
  }

  static Position position(GapBits gaps) {
    Numbers generators;
    for (GapBits left = ~GapBits{1}; left != gaps; left = after(left, generators.back()))
      generators.push_back(std::countr_zero(left & ~gaps));
    return Position(generators);
  }

  /// It tries every move, and so comes to know every position that play can reach.
  bool is_p(GapBits gaps) {
    if (const auto found = known_.find(gaps); found != known_.end()) return found->second;
    bool has_winner = gaps == 0;
    for (GapBits moves = gaps; moves != 0; moves &= moves - 1)
      has_winner |= is_p(after(gaps, std::countr_zero(moves)));
    return known_[gaps] = !has_winner;
  }

  const std::map<GapBits, bool>& known() const { return known_; }

 private:
  static GapBits after(GapBits gaps, Number move) {
    for (Number multiple = move; multiple < 64; multiple *= 2) gaps &= ~(~gaps << multiple);
    return gaps;
  }

  std::map<GapBits, bool> known_;
};

class Replays : public InFolder {
 protected:
  struct Root {
    Numbers generators;
    Row rows;
  };

  static std::string checker() { return fs::path(SYLVER_PROGRAM).parent_path() / "sylver-check"; }
  static Finished check(const Words& words) { return Process(words, {}, checker()).wait(); }

  /// Too large to be staggered.
  static std::string broad_proof() { return source_path("results/proofs/16-30-50.h5"); }
  /// A few parts with 24,000 rows, which are staggered.
  static std::string long_proof() {
    EXPECT_EQ(sylver({"prove", "8,30,34", "--output", "long.h5"}).status, 0);
    return "long.h5";
  }

  static Numbers all_from(Number multiplicity) {
    Numbers generators(multiplicity);
    std::iota(generators.begin(), generators.end(), multiplicity);
    return generators;
  }

  /// The parts above the roots, each with as many rows as any root below it has.
  static Proof parts_above(const std::vector<Root>& roots) {
    std::map<std::pair<int, PlainGame::GapBits>, Row> parts;
    for (const Root& root : roots) {
      PlainGame game;
      game.is_p(PlainGame::generated_by(root.generators));
      for (const auto& known : game.known()) {
        Row& rows = parts[{std::popcount(known.first), known.first}];
        rows = std::max(rows, root.rows);
      }
    }
    Proof proof;
    for (const auto& [part, rows] : parts) proof.replays.push_back({PlainGame::position(part.second), rows});
    return proof;
  }

  static Finished check_all_p(Proof proof, const std::vector<Position>& cells, Words flags) {
    for (const Position& cell : cells) proof.assertions.push_back({cell, Rule::cell});
    proof.statements = {{cells.back(), Outcome::P}};
    write_proof(proof, "proof.h5");
    flags.emplace_back("proof.h5");
    return check(flags);
  }

  /// The checker must confirm every P-cell, and refuse some N-cells that are drawn at random.
  static void expect_plain_outcomes(const std::vector<Root>& roots, const std::vector<Words>& flag_sets) {
    PlainGame game;
    for (const Root& root : roots) {
      for (Row row = 1; row < root.rows; ++row) {
        Numbers generators{2 * row + 1};
        for (const Number generator : root.generators) generators.push_back(2 * generator);
        game.is_p(PlainGame::generated_by(generators));
      }
    }
    std::vector<Position> p_cells;
    std::vector<PlainGame::GapBits> n_cells;
    for (const auto& [gaps, is_p] : game.known()) {
      if (is_p) p_cells.push_back(PlainGame::position(gaps));
      if (!is_p) n_cells.push_back(gaps);
    }
    const Proof proof = parts_above(roots);
    std::mt19937 random(1);
    for (const Words& flags : flag_sets) {
      EXPECT_THAT(check_all_p(proof, p_cells, flags).out, HasSubstr("Verified"))
          << proof.replays.back().even_part;
      for (int draws = 0; draws < 3; ++draws) {
        const Position cell = PlainGame::position(n_cells[random() % n_cells.size()]);
        EXPECT_THAT(check_all_p(proof, {cell}, flags).out, HasSubstr("its cell is N")) << cell;
      }
    }
  }

  /// Leaves the state of a check that died soon after this place, of a broken pipe and without cleaning up.
  static fs::path state_after(const std::string& proof, const std::string& place) {
    const std::string command =
        "'" + checker() + "' '" + proof + "' --scratch folder --save-every 0 --threads 1";
    in_shell(command + " --progress 2>&1 | grep -m1 'saved.*" + place + " '").wait();
    return saved_state().value();
  }

  static std::optional<fs::path> saved_state() {
    std::error_code absent;
    for (const fs::path& file : fs::directory_iterator("folder", absent)) {
      if (file.extension() == ".state") return file;
    }
    return std::nullopt;
  }

  /// The limits that the checker asks for: without a scratch folder, and with one.
  static std::pair<std::string, std::string> memory_asked_for() {
    const Finished refused = check({broad_proof(), "--memory", "12M", "--threads", "1"});
    EXPECT_EQ(refused.status, 3);
    std::smatch sizes;
    const std::regex advice("at least ([0-9]+M), or ([0-9]+M) with --scratch DIR and [0-9]+M of disk");
    EXPECT_TRUE(std::regex_search(refused.out, sizes, advice)) << refused.out;
    return {sizes[1], sizes[2]};
  }
};

using ReplaysSlow = Replays;

TEST_F(Replays, AgreeWithThePlainGameAboveRandomRoots) {
  std::mt19937 random(2);
  for (int proofs = 0; proofs < 6; ++proofs) {
    std::vector<Root> roots;
    for (int count = 0; count < 3; ++count) {
      // All from 12 on are members, so in rows below 20 every gap of a cell is below 2(19 + 11) + 1.
      Numbers generators = all_from(12);
      generators.push_back(3 + random() % 5);
      generators.push_back(5 + random() % 7);
      roots.push_back({generators, 2 + static_cast<Row>(random() % 19)});
    }
    const std::string threads = proofs % 2 == 0 ? "1" : "7";
    expect_plain_outcomes(
        roots, {{"--method", "planes", "--threads", threads}, {"--method", "parts", "--threads", threads}});
  }
}

// Its 277 parts fill a wide batch, and its 8,192 shapes several blocks. In little memory it is not staggered.
TEST_F(Replays, AgreeWithThePlainGameAboveALargeRoot) {
  expect_plain_outcomes({{all_from(14), 5}}, {{"--method", "planes", "--threads", "2"},
                                              {"--method", "planes", "--threads", "7", "--memory", "12M"}});
}

TEST_F(ReplaysSlow, GoOnePartAtATimeOnlyWherePartsShareFewShapes) {
  EXPECT_THAT(check_all_p(parts_above({{all_from(16), 40}}), {at("2,3")}, {"--progress"}).out,
              HasSubstr("one part at a time"));
  EXPECT_THAT(check_all_p(parts_above({{{6, 7}, 30}}), {at("2,3")}, {"--progress"}).out,
              HasSubstr("round 1 of 1"));
}

TEST_F(ReplaysSlow, AreValidOnAnyNumberOfThreads) {
  for (const char* threads : {"1", "2", "7"})
    EXPECT_THAT(check({broad_proof(), "--threads", threads}).out, HasSubstr("Verified: {16,30,50} is P"));
}

TEST_F(ReplaysSlow, TryTheOtherMethodWhereOneDoesNotFit) {
  const Proof parts = parts_above({{all_from(16), 3}});
  EXPECT_EQ(check_all_p(parts, {at("2,3")}, {"--memory", "16M", "--method", "planes"}).status, 3);
  EXPECT_THAT(check_all_p(parts, {at("2,3")}, {"--memory", "16M", "--progress"}).out,
              testing::ContainsRegex("round 1 of 1.*Verified"));
}

TEST_F(ReplaysSlow, SayHowMuchMemoryTheyNeedAndTakeTheRestFromADisk) {
  const auto [without_disk, with_disk] = memory_asked_for();
  EXPECT_EQ(check({broad_proof(), "--memory", without_disk}).status, 0);
  EXPECT_EQ(check({broad_proof(), "--memory", with_disk}).status, 3);
  const Finished checked = sylver({"verify", broad_proof(), "--memory", with_disk, "--scratch", "folder"});
  EXPECT_THAT(checked.out, testing::StartsWith("Verified: {16,30,50} is P")) << checked.error;
  EXPECT_TRUE(fs::is_empty("folder"));
}

TEST_F(ReplaysSlow, StopAtAFullDiskAndKeepTheirState) {
  const fs::path state = state_after(broad_proof(), "step 5");
  for (const Words& flags : {Words{"--memory", memory_asked_for().second}, Words{"--save-every", "0"}}) {
    const Finished full =
        Process({broad_proof(), "--scratch", "folder", flags[0], flags[1]}, 100'000, checker()).wait();
    EXPECT_EQ(full.status, 3);
    EXPECT_THAT(full.out, HasSubstr("the scratch disk is full"));
    EXPECT_THAT(std::vector<fs::path>(fs::directory_iterator("folder"), {}), ElementsAre(state));
  }
  const Finished refused = check({broad_proof(), "--scratch", write("file", "mine")});
  EXPECT_EQ(refused.status, 3);
  EXPECT_THAT(refused.out, HasSubstr("the scratch folder cannot be used"));
}

TEST_F(ReplaysSlow, ResumeAfterAKillWithOtherMemoryAndThreads) {
  for (const std::string& proof : {broad_proof(), long_proof()}) {
    state_after(proof, "step 20");
    const Finished resumed = sylver(
        {"verify", proof, "--scratch", "folder", "--threads", "7", "--memory", memory_asked_for().second});
    EXPECT_THAT(resumed.out, testing::ContainsRegex("^Resumed from .*step [0-9]{2,} of .*\nVerified: "))
        << resumed.error;
    EXPECT_TRUE(fs::is_empty("folder"));
  }
}

TEST_F(Replays, KeepTheOutcomesOfEarlierRoundsWhenTheyResume) {
  // The even part of this P-position is in the first round alone.
  ASSERT_EQ(check_all_p(parts_above({{{5, 6}, 30}, {{3, 7}, 5000}}), {at("7,10,12")}, {}).status, 0);
  state_after("proof.h5", "round 2");
  EXPECT_THAT(check({"proof.h5", "--scratch", "folder"}).out,
              testing::ContainsRegex("^Resumed from .*round 2 of 2.*\nVerified: "));
}

TEST_F(Replays, ResumeOnePartAtATime) {
  // A limit on files stops it at the first state that has the cells of a part with many rows.
  const Words command{long_proof(), "--method", "parts", "--scratch", "folder", "--save-every", "0"};
  ASSERT_EQ(Process(command, 100'000, checker()).wait().status, 3);
  EXPECT_THAT(check(command).out, testing::ContainsRegex("^Resumed from .*one part at a time.*\nVerified: "));
  EXPECT_TRUE(fs::is_empty("folder"));
}

TEST_F(ReplaysSlow, ReportAStateThatIsDamagedOrForeignAndStartAfresh) {
  const std::string foreign = read_file(state_after(broad_proof(), "step 1"));
  fs::remove_all("folder");
  const std::string proof = long_proof();
  const fs::path state = state_after(proof, "step 20");
  const std::string sound = read_file(state);
  Words useless{foreign, "", sound.substr(0, sound.size() / 2), sound.substr(0, sound.size() - 1)};
  std::mt19937 random(3);
  for (int flips = 0; flips < 6; ++flips) {
    useless.push_back(sound);
    useless.back()[flips == 0 ? sound.size() - 1 : random() % sound.size()] ^= 1 << (random() % 8);
  }
  for (const std::string& bytes : useless) {
    write(state, bytes);
    EXPECT_THAT(check({proof, "--scratch", "folder"}).out,
                testing::ContainsRegex("^Not resumed: .*\nVerified: .8,30,34. is N"));
    EXPECT_TRUE(fs::is_empty("folder"));
  }
}

TEST_F(Replays, TakeNoStateOfAProofThatDiffersInOneAssertion) {
  const Proof parts = parts_above({{{4, 5}, 5000}});
  ASSERT_EQ(check_all_p(parts, {at("2,3")}, {}).status, 0);
  const fs::path state = state_after("proof.h5", "step 20");
  EXPECT_THAT(check_all_p(parts, {at("2,3"), at("2,3")}, {"--scratch", "folder"}).out,
              testing::StartsWith("Verified"));
  EXPECT_TRUE(fs::exists(state));
}

TEST_F(Replays, ShareAFolderWithoutDisturbingEachOther) {
  const std::string proof = long_proof();
  // Nothing reads its progress, so it cannot finish.
  Process first({proof, "--scratch", "folder", "--save-every", "0", "--progress"}, {}, checker());
  for (int tries = 0; tries < 60'000 && !saved_state(); ++tries)
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  EXPECT_THAT(check({proof, "--scratch", "folder"}).out, testing::StartsWith("Verified"));
  first.signal_after({}, SIGKILL);
  EXPECT_EQ(first.wait().status, 128 + SIGKILL);
  EXPECT_THAT(check({proof, "--scratch", "folder"}).out, testing::StartsWith("Resumed from"));
  EXPECT_TRUE(fs::is_empty("folder"));
}

}  // namespace
}  // namespace sylver
