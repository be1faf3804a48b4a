// Sweeps in far too little memory, with disks that are full or damaged, against those in free memory.
#include <thread>

#include "base/machine/parallel.hpp"
#include "engine/shelf/scratch_folder.hpp"
#include "job/store/work_checkpoints.hpp"
#include "support/jobs.hpp"
#include "support/sweep_signature.hpp"

namespace sylver {
namespace {

class SweepSpillingSlow : public Resuming {
 protected:
  static SweepSignature swept(std::uint64_t bytes, Shelf* shelf, int threads = 1) {
    MemoryAccount memory(bytes, shelf);
    const SearchContext context{memory};
    const Budget budget(context, std::nullopt);
    SweepSignature signature;
    with_threads(threads, [&] {
      Sweep sweep({{at(kRoot)}}, memory);
      sweep.run(budget);
      EXPECT_GT(sweep.stream_bytes(), 2 * kLittle);
      EXPECT_THAT(sweep.winning_moves(gaps_of(at(kRoot)), budget).moves, ElementsAre(kWinner));
      signature = signature_of(sweep);
    });
    EXPECT_EQ(memory.used(), 0U);
    return signature;
  }

  ShelfOptions noting(std::optional<std::uint64_t> most_bytes = {}) {
    return {.folder = "packs", .most_bytes = most_bytes, .notice = [&](std::string_view text) {
              notices += text;
            }};
  }

  static constexpr const char* kRoot = "19 21";
  static constexpr Number kWinner = 279;
  static constexpr std::uint64_t kLittle = 5'000'000;
  std::string notices;
};

TEST_F(SweepSpillingSlow, FindsTheSameAndLeavesNothingBehind) {
  const SweepSignature plain = swept(UINT64_MAX, nullptr);
  EXPECT_THROW(swept(kLittle, nullptr), LimitReached);
  for (const int threads : {1, 2, 16}) {
    ScratchFolder shelf(noting());
    EXPECT_EQ(swept(kLittle, &shelf, threads), plain) << threads;
    EXPECT_TRUE(fs::is_empty("packs"));
  }
  EXPECT_EQ(notices, "");
}

TEST_F(SweepSpillingSlow, KeepsToItsShareOfTheDisk) {
  ScratchFolder shelf(noting(1'000'000));
  EXPECT_EQ(limit_of([&] { swept(kLittle, &shelf); }), Limit::memory);
  EXPECT_THAT(notices, HasSubstr("raise --disk"));
  // The room is given back, and serves a sweep that needs only a little.
  EXPECT_EQ(swept(14'000'000, &shelf), swept(UINT64_MAX, nullptr));
}

/// Its spill file reads one bit wrongly, once it has been read from for a while.
class RottingShelf final : public ScratchFolder {
 public:
  using ScratchFolder::ScratchFolder;
  std::unique_ptr<SpillFile> open_spill_file() override {
    on_first_spill();
    return std::make_unique<File>(ScratchFolder::open_spill_file());
  }

  std::function<void()> on_first_spill = [] {};

 private:
  struct File final : SpillFile {
    explicit File(std::unique_ptr<SpillFile> real) : sound(std::move(real)) {}
    std::optional<std::uint64_t> append(std::span<const std::uint64_t> words) override {
      return sound->append(words);
    }
    bool read(std::uint64_t offset, std::span<std::uint64_t> words) override {
      const bool is_read = sound->read(offset, words);
      if (++reads == 50) words[words.size() / 2] ^= 4;
      return is_read;
    }
    void report_damage() override { sound->report_damage(); }
    bool is_lost() const override { return sound->is_lost(); }
    std::unique_ptr<SpillFile> sound;
    int reads = 0;
  };
};

TEST_F(SweepSpillingSlow, StopsAtOneWrongBit) {
  RottingShelf shelf(noting());
  EXPECT_EQ(limit_of([&] { swept(kLittle, &shelf); }), Limit::memory);
  EXPECT_THAT(notices, HasSubstr("cannot be read back"));
}

TEST_F(SweepSpillingSlow, SavesIfStoppedWhileItSpillsAndLoadsBesideOtherOwnersOfMemory) {
  write("job.toml", list_of("'19 21'"));
  const JobOptions options;
  const Job job = read_job("job.toml", options);
  Workspace workspace(job, options);
  workspace.lock("whole");
  WorkCheckpoints checkpoints(workspace, "whole");
  SweepCounts saved;
  {
    std::stop_source stop;
    RottingShelf shelf(noting());
    shelf.on_first_spill = [&] { stop.request_stop(); };
    MemoryAccount memory(8 * kLittle, &shelf);
    const SearchContext context{memory, stop.get_token(), {}, &checkpoints};
    Sweep sweep({{at(kRoot)}}, memory);
    EXPECT_THROW(sweep.run(Budget(context, std::nullopt)), Stopped);
    saved = sweep.counts();
    ASSERT_GT(sweep.stream_bytes(), kLittle);
  }
  ScratchFolder shelf(noting());
  MemoryAccount memory(8 * kLittle, &shelf);
  const Reservation others(memory, 7 * kLittle);
  const SearchContext context{memory, {}, {}, &checkpoints};
  Sweep sweep({{at(kRoot)}}, memory);
  EXPECT_EQ(limit_of([&] { sweep.run(Budget(context, std::chrono::milliseconds(0))); }), Limit::time);
  EXPECT_EQ(sweep.counts(), saved);
}

TEST_F(SweepSpillingSlow, AFailedWriteKeepsTheCheckpointUnlessRowsNeedItsRoom) {
  write("job.toml", list_of("'19 21'", "engine = 'sweep'"));
  ASSERT_EQ(sylver({"run", "job.toml", "--memory", "5M", "--disk", "0", "--threads", "1"}).status, 0);
  const std::vector<std::string> states = names_in_folder(kWork, "state-");
  ASSERT_GE(states.size(), 2U);
  const Finished too_large = Process({"run", "job.toml", "--save-every", "100ms"}, 100'000).wait();
  EXPECT_EQ(too_large.status, 1) << too_large.out;
  EXPECT_THAT(names_in_folder(kWork, "state-"), testing::IsSupersetOf(states));

#ifndef SYLVER_SANITIZED
  const Finished full =
      in_shell("QUOTA=2000000 $FAULTY $SYLVER run job.toml --save-every 100ms --strict").wait();
  EXPECT_EQ(full.status, 0) << full.out;
  EXPECT_EQ(table("t")[0]["winning_moves"], Json({kWinner}));
#endif
}

TEST(SaveClock, WaitsLongerAfterASlowSaveButNotBeyondItsPatience) {
  using namespace std::chrono_literals;
  for (const bool is_patient : {false, true}) {
    SaveClock clock(1ms, is_patient ? 1h : 0h);
    clock.time([] { std::this_thread::sleep_for(200ms); });
    std::this_thread::sleep_for(2ms);
    EXPECT_EQ(clock.is_due(), !is_patient);
  }
}

TEST_F(SweepSpillingSlow, AFullDiskIsNamedAndGivesNoWrongVerdict) {
  const Words command{"solve", kRoot, "--engine", "sweep", "--scratch", "packs", "--memory", "5M", "--json"};
  const Finished stopped = Process(command, 3'000'000).wait();
  EXPECT_EQ(stopped.status, 0);
  EXPECT_THAT(stopped.out,
              testing::AllOf(HasSubstr("cannot be written"), HasSubstr("gives its room back"),
                             HasSubstr(R"("moves_complete":false)"), HasSubstr(R"("limit":"memory")")));
  EXPECT_THAT(Process(command).wait().out, HasSubstr(R"("winning_moves":[279],"moves_complete":true)"));
}

TEST_F(SweepSpillingSlow, AJobResumesFromACheckpointThatIsLargerThanItsMemory) {
  write("job.toml", list_of("'19 21'", "engine = 'sweep'"));
  ASSERT_EQ(sylver({"run", "job.toml", "--memory", "9M", "--disk", "0", "--threads", "1"}).status, 0);
  ASSERT_EQ(table("t")[0]["limit"], "memory");
  ASSERT_EQ(sylver({"run", "job.toml", "--memory", "5M", "--disk", "1G", "--save-every", "50ms"}).status, 0);
  EXPECT_EQ(table("t")[0]["winning_moves"], Json({kWinner}));
  EXPECT_EQ(table("t")[0]["moves_complete"], true);
  EXPECT_FALSE(fs::exists(kWork));
}

}  // namespace
}  // namespace sylver
