// Sieves in absurdly little memory, with disks that are full, damaged or deleted, against the plain ones.
#include <csignal>
#include <fstream>
#include <random>

#include "engine/shelf/scratch_folder.hpp"
#include "support/jobs.hpp"
#include "support/sieved.hpp"

namespace sylver {
namespace {

using namespace std::chrono_literals;

class Spilling : public Resuming {
 protected:
  ShelfOptions noting(std::optional<std::uint64_t> most_bytes = {},
                      std::chrono::milliseconds save_every = 1h) {
    return {.folder = "disk",
            .most_bytes = most_bytes,
            .save_every = save_every,
            .notice = [&](std::string_view text) { notices += text; }};
  }

  static std::vector<fs::path> files() {
    std::error_code none_yet;
    std::vector<fs::path> found(fs::directory_iterator("disk", none_yet), {});
    std::ranges::sort(found);
    return found;
  }

  static std::uintmax_t bytes_on_disk() {
    std::uintmax_t bytes = 0;
    for (const fs::path& file : files()) bytes += fs::file_size(file);
    return bytes;
  }

  static void damage(const fs::path& file) {
    std::fstream stream(file, std::ios::in | std::ios::out | std::ios::binary);
    const auto middle = static_cast<std::streamoff>(fs::file_size(file) / 2);
    const int byte = stream.seekg(middle).get();
    stream.seekp(middle).put(static_cast<char>(byte ^ 4));
  }

  /// Does something before so many rows of planes.
  static ProgressCallback at_row(int row, const std::function<void()>& meddle) {
    return [=, rows = 0](std::string_view activity, std::optional<double>) mutable {
      if (activity.find("even part") != std::string_view::npos && ++rows == row) meddle();
    };
  }

  void stop_at_row(int row, Sieving how) {
    const std::stop_source stop;
    ScratchFolder shelf(noting());
    how.shelf = &shelf;
    how.stop = stop.get_token();
    how.progress = at_row(row, [&] { stop.request_stop(); });
    EXPECT_THROW(sieved(kLarge, how), Stopped);
  }

  static constexpr const char* kShort = "16 20 28 86";
  static constexpr std::uint64_t kLittle = 3'500'000;
  /// Its planes take about 30 MB without a disk.
  static constexpr const char* kLarge = "16 26 82 88";
  const Sieving by_planes{.horizon = 64, .method = SieveMethod::planes};
  std::string notices;
};
using SpillingSlow = Spilling;

TEST_F(Spilling, SmallSievesInLittleMemoryAgreeWithThePlainOnes) {
  int cramped = 0;
  check_property(25, [&] {
    const std::string position = random_half(7, 14).scaled(2).to_string();
    Sieving how{.horizon = draw(30, 3000), .method = SieveMethod::single_parts};
    const Sieved plain = sieved(position, how);
    fs::remove_all("disk");
    ScratchFolder shelf(noting({}, draw(0, 1) == 0 ? 0ms : 1h));
    how.shelf = draw(0, 2) == 0 ? nullptr : &shelf;
    how.threads = static_cast<int>(draw(1, 3));
    // In the least memory that will do.
    for (how.bytes = 40'000;
         limit_of([&] { expect_same_facts(sieved(position, how), plain, position); }) != Limit::none;)
      how.bytes += how.bytes / 4;
    cramped += how.bytes > 40'000 ? 1 : 0;
    return !HasFailure();
  });
  EXPECT_GT(cramped, 10);
}

TEST_F(SpillingSlow, SinglePartsInLittleMemoryAreSievedOnce) {
  const Sieved plain = sieved(kShort, {.method = SieveMethod::single_parts});
  const Sieved cramped = sieved(kShort, {.method = SieveMethod::single_parts, .bytes = kLittle});
  expect_same_facts(cramped, plain, kShort);
  EXPECT_EQ(cramped.counts, plain.counts);
}

// These go from a few sheets on the disk, by way of bands, to even lines on the disk.
TEST_F(SpillingSlow, PlanesDoTheSameWorkInAnyMemoryAndLeaveNothingBehind) {
  const Sieved plain = sieved(kLarge, by_planes);
  std::uintmax_t earlier_bytes = 0;
  int threads = 0;
  for (const std::uint64_t bytes : {25'000'000, 16'000'000, 11'000'000, 9'000'000, 8'000'000}) {
    ScratchFolder shelf(noting());
    Sieving how = by_planes;
    std::tie(how.bytes, how.shelf, how.threads) = std::tuple(bytes, &shelf, 1 + threads++ % 2);
    std::uintmax_t on_disk = 0;
    how.progress = at_row(12, [&] { on_disk = bytes_on_disk(); });
    const Sieved cramped = sieved(kLarge, how);
    expect_same_facts(cramped, plain, kLarge);
    EXPECT_EQ(cramped.counts.plane_cells, plain.counts.plane_cells) << bytes;
    EXPECT_GE(on_disk, std::max<std::uintmax_t>(earlier_bytes, 1)) << bytes;
    earlier_bytes = on_disk;
    EXPECT_THAT(files(), IsEmpty());
  }
  EXPECT_EQ(notices, "");
}

TEST_F(SpillingSlow, PlanesGoOnFromACheckpointInOtherMemory) {
  const Sieved plain = sieved(kLarge, by_planes);
  Sieving cramped = by_planes;
  cramped.bytes = 11'000'000;
  stop_at_row(20, by_planes);
  stop_at_row(15, cramped);
  stop_at_row(10, by_planes);
  ScratchFolder shelf(noting());
  cramped.shelf = &shelf;
  const Sieved resumed = sieved(kLarge, cramped);
  expect_same_facts(resumed, plain, kLarge);
  EXPECT_GT(resumed.counts.plane_cells, 0U);
  EXPECT_LT(resumed.counts.plane_cells, plain.counts.plane_cells / 3);
  EXPECT_EQ(notices, "");
}

TEST_F(SpillingSlow, PlanesStartAnewIfTheirCheckpointLacksWhatIsNowWanted) {
  // The odd moves of a short position are soon decided, and its own part is then let go.
  const std::stop_source stop;
  ScratchFolder shelf(noting());
  EXPECT_THROW(sieved("16 26 88", {.method = SieveMethod::planes,
                                   .shelf = &shelf,
                                   .stop = stop.get_token(),
                                   .progress = at_row(60, [&] { stop.request_stop(); })}),
               Stopped);
  fs::copy("disk", "copy");
  const std::vector<Position> finite{at("16 26 88 61")};
  for (const bool asks_for_cells : {false, true}) {
    ScratchFolder again({.folder = asks_for_cells ? "copy" : "disk"});
    MemoryAccount memory(UINT64_MAX, &again);
    const SearchContext context{memory};
    const Budget budget(context, std::nullopt);
    Sieve sieve(context, {.method = SieveMethod::planes});
    EvenPart& part = sieve.part(at("8 13 44"), budget);
    if (asks_for_cells) {
      sieve.expect(finite, true, budget);
      EXPECT_EQ(sieve.winning_moves(finite[0], budget),
                solve(finite[0], {.engine = Engine::sweep}).winning_moves);
    } else {
      for (int steps = 0; sieve.step({{&part, 64}}, budget); ++steps) ASSERT_LT(steps, 100);
      EXPECT_GE(part.searched, 64);
    }
    EXPECT_EQ(sieve.counts().shapes_tabled, 0U);
  }
}

TEST_F(SpillingSlow, AnotherAnswerLeavesTheCheckpointOfUnfinishedPlanes) {
  ScratchFolder shelf(noting());
  MemoryAccount memory(UINT64_MAX, &shelf);
  const SearchContext context{memory};
  EvenOutcomes outcomes(context, {}, true);
  for (const EvenQuestion& question :
       {EvenQuestion{at("16 38 68 72"), 10, Moves::any}, {at("4 10"), 256, Moves::any}})
    outcomes.answer({&question, 1}, Budget(context, std::nullopt), [](const Position&, const Fact&) {});
  outcomes.sieve().save();
  const std::uint64_t cells = outcomes.sieve().counts().plane_cells;
  ASSERT_GT(cells, 0U);
  EXPECT_GT(bytes_on_disk(), cells / 10 / 8);
}

TEST_F(Spilling, OneSieveGoesOnAfterALimitInEveryStep) {
  const Sieved plain = sieved("8 30 34", {.horizon = 30'000, .method = SieveMethod::single_parts});
  MemoryAccount memory;
  const SearchContext context{memory};
  Sieve sieve(context, {.method = SieveMethod::planes});
  const std::vector<Demand> demands{{&sieve.part(at("4 15 17"), Budget(context, std::nullopt)), 30'000}};
  int limits = 0;
  for (bool goes_on = true; goes_on; goes_on = sieve.step(demands, Budget(context, std::nullopt)))
    limits += limit_of([&] { sieve.step(demands, Budget(context, 0ms)); }) == Limit::time ? 1 : 0;
  EXPECT_GT(limits, 10);
  EXPECT_EQ(2 * demands[0].part->winners.at(0) + 1, plain.facts.at(at("8 30 34")).winning_moves.at(0));
}

TEST_F(SpillingSlow, ADamagedOrIncompleteCheckpointCostsOnlyTime) {
  const Sieved plain = sieved(kLarge, by_planes);
  for (const std::string harm : {"head", "sheets", "deletion", "truncation"}) {
    fs::remove_all("disk");
    notices.clear();
    stop_at_row(20, by_planes);
    for (const fs::path& file : files()) {
      const bool is_head = file.string().ends_with("head.sieve");
      if (harm == (is_head ? "head" : "sheets")) damage(file);
      if (harm == "deletion" && !is_head) fs::remove(file);
      if (harm == "truncation") fs::resize_file(file, fs::file_size(file) / (is_head ? 1 : 2));
    }
    ScratchFolder shelf(noting());
    Sieving how = by_planes;
    how.shelf = &shelf;
    const Sieved hurt = sieved(kLarge, how);
    expect_same_facts(hurt, plain, kLarge);
    EXPECT_GE(hurt.counts.plane_cells, plain.counts.plane_cells) << harm;
    EXPECT_THAT(notices, HasSubstr("will be sieved again")) << harm;
  }
}

TEST_F(SpillingSlow, SheetsThatAreDamagedOrDeletedOnTheWayCostOnlyTime) {
  const Sieved plain = sieved(kLarge, by_planes);
  for (const bool deletes : {true, false}) {
    ScratchFolder shelf(noting());
    Sieving how = by_planes;
    std::tie(how.bytes, how.shelf, how.threads) = std::tuple(11'000'000, &shelf, 2);
    how.progress = at_row(20, [&] { std::ranges::for_each(files(), damage); });
    if (deletes) how.progress = at_row(20, [] { fs::remove_all("disk"); });
    const Sieved hurt = sieved(kLarge, how);
    expect_same_facts(hurt, plain, kLarge);
    // Files that are open outlast their names.
    EXPECT_EQ(hurt.counts.plane_cells == plain.counts.plane_cells, deletes);
    EXPECT_EQ(notices.empty(), deletes);
  }
}

TEST_F(SpillingSlow, TheLimitOnTheDiskHoldsAndSinglePartsStandIn) {
  const Sieved plain = sieved(kLarge, by_planes);
  for (const std::uint64_t most : {20'000, 10'000'000, 28'000'000}) {
    fs::remove_all("disk");
    ScratchFolder shelf(noting(most, most > 20'000'000 ? 0ms : 100ms));
    Sieving how = by_planes;
    std::tie(how.bytes, how.shelf) = std::tuple(16'000'000, &shelf);
    how.progress = [&](std::string_view, std::optional<double>) { EXPECT_LE(bytes_on_disk(), most); };
    const Sieved cramped = sieved(kLarge, how);
    expect_same_facts(cramped, plain, kLarge);
    EXPECT_EQ(cramped.counts.plane_cells == plain.counts.plane_cells, most > 20'000'000) << most;
  }
  EXPECT_THAT(notices, HasSubstr("raise --disk"));
}

TEST_F(SpillingSlow, AFullDiskIsNamedAndCostsNoVerdict) {
  const Finished finished =
      Process({"solve", "16 30 50", "--scratch", "disk", "--memory", "20M"}, 30'000).wait();
  EXPECT_EQ(finished.status, 0);
  EXPECT_THAT(finished.out,
              testing::AllOf(HasSubstr("disk cannot be written"), HasSubstr("{16,30,50} is P")));
}

/// Does something after every so many checkpoints.
class MeddlingFolder final : public ScratchFolder {
 public:
  MeddlingFolder(ShelfOptions options, int every, std::function<void()> meddle)
      : ScratchFolder(std::move(options)), every_(every), meddle_(std::move(meddle)) {}
  void checkpoint(const std::function<void()>& save) override {
    ScratchFolder::checkpoint(save);
    if (++count_ % every_ == 0) meddle_();
  }

 private:
  std::atomic<int> count_ = 0;
  int every_;
  std::function<void()> meddle_;
};

TEST_F(SpillingSlow, LongPositionsGoOnAfterStops) {
  for (const SieveMethod method : {SieveMethod::single_parts, SieveMethod::planes}) {
    for (const auto& [position, horizon] : std::map<std::string, Row>{
             {"6 44 82", 3'000'000}, {"8 30 34", 30'000}, {"12 16 20 54 58", 50'000}}) {
      const Sieved plain = sieved(position, {.horizon = horizon, .method = method});
      fs::remove_all("disk");
      std::optional<Sieved> resumed;
      int runs = 0;
      while (!resumed) {
        ASSERT_LT(++runs, 200) << position;
        const std::stop_source stop;
        MeddlingFolder shelf(noting({}, 0ms), 10 * runs, [&] { stop.request_stop(); });
        try {
          resumed = sieved(position, {.horizon = horizon,
                                      .method = method,
                                      .bytes = 30'000'000,
                                      .shelf = &shelf,
                                      .threads = 1 + runs % 3,
                                      .stop = stop.get_token()});
        } catch (const Stopped&) {
          EXPECT_THAT(files(), Not(IsEmpty()));
        }
      }
      EXPECT_GT(runs, 1) << position;
      expect_same_facts(*resumed, plain, position);
      EXPECT_LT(resumed->counts.core_seconds(), plain.counts.core_seconds()) << position;
    }
  }
  EXPECT_EQ(notices, "");
}

TEST_F(SpillingSlow, KillsLoseNoVerdictAndAProofFromTheDiskChecks) {
  write("job.toml", list_of("'16 30 50'"));
  std::mt19937 random(1884);
  Finished finished{-1, "", ""};
  for (int kills = 0; finished.status != 0; ++kills) {
    Process process({"run", "job.toml", "--memory", "20M", "--save-every", "20ms"});
    process.signal_after(std::chrono::milliseconds(40 + random() % 60 + 30 * kills * kills), SIGKILL);
    finished = process.wait();
    ASSERT_TRUE(finished.status == 0 || finished.status == 128 + SIGKILL) << finished.out;
  }
  EXPECT_EQ(table("t")[0]["outcome"], "P");
  ASSERT_EQ(
      sylver({"prove", "16 30 50", "--scratch", "disk", "--memory", "40M", "--output", "proof.h5"}).status,
      0);
  EXPECT_EQ(sylver({"verify", "proof.h5"}).status, 0);
}

// The fixture is what solving {8,10,22} put into a scratch folder in release 1.2.0.
TEST_F(Spilling, PackFilesArePassedOverWithANotice) {
  fs::create_directory("disk");
  fs::copy(source_path("tests/fixtures/pack-1.sieve"), "disk/pack-whole.0.sieve");
  ScratchFolder shelf(noting());
  expect_same_facts(sieved("8 10 22", {.shelf = &shelf}), sieved("8 10 22", {}), "8 10 22");
  EXPECT_THAT(notices, HasSubstr("pack files of an earlier release"));
}

// The fixture is the scratch folder of two sieves that were stopped: planes for {6,8,10} in their third row,
// and single parts for {6,44,82} after their first stretch.
TEST_F(Spilling, CheckpointsOfVersionOneAreRead) {
  const Sieving planes{.horizon = 12, .method = SieveMethod::planes};
  const Sieving single_parts{.horizon = 30'000, .method = SieveMethod::single_parts};
  fs::copy(source_path("tests/fixtures/sieve-1"), "disk");
  for (auto [position, how] : {std::pair("6 8 10", planes), {"6 44 82", single_parts}}) {
    const Sieved plain = sieved(position, how);
    ScratchFolder shelf(noting());
    how.shelf = &shelf;
    const Sieved resumed = sieved(position, how);
    expect_same_facts(resumed, plain, position);
    EXPECT_LT(resumed.counts.core_seconds(), plain.counts.core_seconds()) << position;
  }
  EXPECT_EQ(notices, "");
}

}  // namespace
}  // namespace sylver
