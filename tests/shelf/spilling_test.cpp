// Sieves in absurdly little memory, with disks that are full, damaged or deleted, against the plain ones.
#include <csignal>
#include <fstream>
#include <random>

#include "engine/sieve/even_outcomes.hpp"
#include "machine/parallel.hpp"
#include "shelf/scratch_folder.hpp"
#include "support/jobs.hpp"

namespace sylver {
namespace {

using namespace std::chrono_literals;

class Spilling : public Resuming {
 protected:
  struct Sieved {
    std::map<Position, Fact> facts;
    SieveCounts counts;
  };

  static Sieved sieved(const std::string& position, Row horizon, std::uint64_t bytes, Shelf* shelf,
                       int threads = 1, const std::stop_token& stop = {}) {
    MemoryAccount memory(bytes, shelf);
    const SearchContext context{memory, stop};
    Sieved result;
    {
      EvenOutcomes outcomes(context, false, true);
      const EvenQuestion question{at(position), horizon, true};
      try {
        with_threads(threads, [&] {
          outcomes.answer({&question, 1}, Budget(context, std::nullopt),
                          [&](const Position& even, const Fact& fact) { result.facts[even] = fact; });
        });
      } catch (const Stopped&) {
        outcomes.sieve().save();
        throw;
      }
      result.counts = outcomes.sieve().counts();
    }
    EXPECT_EQ(memory.used(), 0U);
    return result;
  }

  static void expect_same_facts(const Sieved& some, const Sieved& plain, const std::string& position) {
    EXPECT_TRUE(some.facts.at(at(position)) == plain.facts.at(at(position))) << position;
    for (const auto& [even, fact] : some.facts)
      EXPECT_TRUE(!plain.facts.contains(even) || !fact.contradiction_with(plain.facts.at(even))) << even;
  }

  static std::vector<fs::path> packs() {
    std::error_code none_yet;
    std::vector<fs::path> files(fs::directory_iterator("packs", none_yet), {});
    std::ranges::sort(files);
    return files;
  }

  static std::uintmax_t bytes_on_disk() {
    std::uintmax_t bytes = 0;
    for (const fs::path& file : packs()) bytes += fs::file_size(file);
    return bytes;
  }

  static constexpr const char* kShort = "16 20 28 86";
  static constexpr std::uint64_t kLittle = 3'500'000;
};
using SpillingSlow = Spilling;

/// Does something after every so many records.
class MeddlingShelf final : public Shelf {
 public:
  MeddlingShelf(ShelfOptions options, int every, std::function<void()> meddle)
      : packs_(std::move(options)), every_(every), meddle_(std::move(meddle)) {}
  std::optional<Record> find(Key key) override { return packs_.find(key); }
  std::optional<Record> fetch(Key key) override { return packs_.fetch(key); }
  bool put(const NewRecord& record, const IsNeeded& is_needed) override {
    const std::lock_guard lock(mutex_);
    const bool is_put = packs_.put(record, is_needed);
    if (++count_ % every_ == 0) meddle_();
    return is_put;
  }
  void refresh() override { packs_.refresh(); }
  bool is_shared() const override { return packs_.is_shared(); }
  bool is_save_due() const override { return packs_.is_save_due(); }
  void checkpoint(const std::function<void()>& save) override { packs_.checkpoint(save); }

 private:
  PackShelf packs_;
  std::mutex mutex_;
  int count_ = 0;
  int every_;
  std::function<void()> meddle_;
};

TEST_F(Spilling, SmallSievesInLittleMemoryAgreeWithThePlainOnes) {
  int cramped = 0;
  check_property(25, [&] {
    Position half({draw(3, 7)});
    while (half.genus().value_or(kLargestNumber) > 14) half = half.play(draw(half.multiplicity(), 40));
    const std::string position = half.scaled(2).to_string();
    const Row horizon = draw(30, 3000);
    const Sieved plain = sieved(position, horizon, UINT64_MAX, nullptr);
    fs::remove_all("packs");
    PackShelf shelf({.folder = "packs", .is_shared = false});
    Shelf* const disk = draw(0, 2) == 0 ? nullptr : &shelf;
    const auto threads = static_cast<int>(draw(1, 3));
    // In the least memory that will do.
    std::uint64_t bytes = 40'000;
    while (limit_of([&] {
             expect_same_facts(sieved(position, horizon, bytes, disk, threads), plain, position);
           }) != Limit::none)
      bytes += bytes / 4;
    cramped += bytes > 40'000 ? 1 : 0;
    return !HasFailure();
  });
  EXPECT_GT(cramped, 10);
}

TEST_F(SpillingSlow, NothingIsSievedTwiceWithOrWithoutADisk) {
  const Sieved plain = sieved(kShort, 256, UINT64_MAX, nullptr);
  PackShelf shelf({.folder = "packs", .is_shared = false});
  for (Shelf* disk : std::initializer_list<Shelf*>{nullptr, &shelf}) {
    const Sieved cramped = sieved(kShort, 256, kLittle, disk);
    expect_same_facts(cramped, plain, kShort);
    EXPECT_EQ(cramped.counts, plain.counts);
  }
  EXPECT_THAT(packs(), Not(IsEmpty()));
}

TEST_F(SpillingSlow, AScratchFolderIsAHeadStart) {
  const Sieved plain = sieved(kShort, 256, UINT64_MAX, nullptr);
  for (const char* position : {"16 20 28 66 86", kShort}) {
    PackShelf shelf({.folder = "packs"});
    EXPECT_TRUE(position != kShort ||
                sieved(position, 256, UINT64_MAX, &shelf).counts.shapes_tabled < plain.counts.shapes_tabled);
    sieved(position, 256, UINT64_MAX, &shelf);
  }
  PackShelf shelf({.folder = "packs"});
  const Sieved again = sieved(kShort, 256, UINT64_MAX, &shelf);
  expect_same_facts(again, plain, kShort);
  EXPECT_EQ(again.counts.shapes_tabled, 0U);
}

TEST_F(SpillingSlow, DamagedAndDeletedPacksCostOnlyTime) {
  constexpr std::uint64_t kForcesReading = 2'700'000;
  const Sieved plain = sieved(kShort, 256, UINT64_MAX, nullptr);
  for (const int trial : {0, 1, 2, 3}) {
    const bool deletes = trial % 2 == 1;
    const int threads = 1 + trial / 2;
    fs::remove_all("packs");
    std::mt19937 random(1884);
    int times = 0;
    std::string notices;
    MeddlingShelf shelf(
        {.folder = "packs", .notice = [&](std::string_view text) { notices += text; }}, 170, [&] {
          for (const fs::path& file : ++times > 3 ? std::vector<fs::path>() : packs()) {
            if (deletes) fs::remove(file);
            std::fstream stream(file, std::ios::in | std::ios::out | std::ios::binary);
            for (int flips = 0; flips < 100 && stream; ++flips)
              stream.seekp(static_cast<std::streamoff>(random() % fs::file_size(file))).put('\x5a');
          }
        });
    const Sieved hurt = sieved(kShort, 256, kForcesReading, &shelf, threads);
    expect_same_facts(hurt, plain, kShort);
    // With more threads it is chance whether the damage falls on a part that is needed again.
    if (threads == 1) {
      EXPECT_GT(hurt.counts.shapes_tabled, plain.counts.shapes_tabled);
      EXPECT_THAT(notices, HasSubstr("will be sieved again"));
    }
    PackShelf later({.folder = "packs"});
    expect_same_facts(sieved(kShort, 256, UINT64_MAX, &later), plain, kShort);
  }
}

TEST_F(SpillingSlow, TheLimitOnTheDiskHolds) {
  const Sieved plain = sieved(kShort, 256, UINT64_MAX, nullptr);
  for (const std::uint64_t most : {20'000, 400'000, 900'000}) {
    fs::remove_all("packs");
    MeddlingShelf shelf({.folder = "packs", .most_bytes = most}, 1,
                        [&] { EXPECT_LE(bytes_on_disk(), most); });
    expect_same_facts(sieved(kShort, 256, kLittle, &shelf), plain, kShort);
  }
}

TEST_F(SpillingSlow, AFullDiskIsNamedAndCostsNoVerdict) {
  const Finished finished = Process({"solve", kShort, "--scratch", "packs", "--memory", "5M"}, 30'000).wait();
  EXPECT_EQ(finished.status, 0);
  EXPECT_THAT(finished.out, testing::AllOf(HasSubstr("packs cannot be written"), HasSubstr("Winning move")));
}

TEST_F(SpillingSlow, LongPositionsGoOnAfterStopsAndLeaveFewFiles) {
  for (const auto& [position, horizon] :
       std::map<std::string, Row>{{"6 44 82", 3'000'000}, {"8 30 34", 30'000}, {"12 16 20 54 58", 50'000}}) {
    const Sieved plain = sieved(position, horizon, UINT64_MAX, nullptr);
    fs::remove_all("packs");
    std::optional<Sieved> resumed;
    int runs = 0;
    while (!resumed) {
      ASSERT_LT(++runs, 200) << position;
      const std::stop_source stop;
      MeddlingShelf shelf({.folder = "packs", .is_shared = false, .save_every = 0ms}, 40 + 10 * runs,
                          [&] { stop.request_stop(); });
      try {
        resumed = sieved(position, horizon, 30'000'000, &shelf, 1 + runs % 3, stop.get_token());
      } catch (const Stopped&) {
        EXPECT_LE(std::ssize(packs()), 3 * runs) << position;
      }
    }
    EXPECT_GT(runs, 1) << position;
    expect_same_facts(*resumed, plain, position);
    EXPECT_LT(resumed->counts.shape_blocks, plain.counts.shape_blocks) << position;
  }
}

TEST_F(SpillingSlow, KillsLoseNoVerdictAndAProofFromTheScratchFolderChecks) {
  const Words solve{"solve", "16 28 50", "--scratch", "packs", "--memory", "12M"};
  std::mt19937 random(1884);
  Finished finished{-1, "", ""};
  for (int kills = 0; finished.status != 0; ++kills) {
    Process process(solve);
    process.signal_after(std::chrono::milliseconds(40 + random() % 60 + 10 * kills * kills), SIGKILL);
    finished = process.wait();
    ASSERT_TRUE(finished.status == 0 || finished.status == 128 + SIGKILL) << finished.out;
  }
  EXPECT_THAT(finished.out, HasSubstr("{16,28,50} is P"));
  ASSERT_EQ(
      sylver({"prove", "16 22 12", "--scratch", "packs", "--memory", "2M", "--output", "proof.h5"}).status,
      0);
  EXPECT_EQ(sylver({"verify", "proof.h5"}).status, 0);
}

// The fixture is what solving {8,10,22} put into a scratch folder.
TEST_F(Spilling, APackOfVersionOneIsRead) {
  fs::create_directory("packs");
  fs::copy(source_path("tests/fixtures/pack-1.sieve"), "packs/pack-whole.0.sieve");
  PackShelf shelf({.folder = "packs"});
  const Sieved again = sieved("8 10 22", 256, UINT64_MAX, &shelf);
  EXPECT_EQ(again.counts.shapes_tabled, 0U);
  expect_same_facts(again, sieved("8 10 22", 256, UINT64_MAX, nullptr), "8 10 22");
  EXPECT_EQ(solve(at("8 10 22 1201 1203"), {.engine = Engine::sieve}, {.scratch = "packs"}).winning_moves,
            solve(at("8 10 22 1201 1203"), {.engine = Engine::sweep}).winning_moves);
}

}  // namespace
}  // namespace sylver
