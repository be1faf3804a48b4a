// Nothing that is finished is lost to the state of a disk or the limits of a process.
#include <csignal>

#include <fmt/format.h>
#include <hdf5.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/jobs.hpp"
#include "table/table_file.hpp"

namespace sylver {
namespace {

using Files = Resuming;
using FilesSlow = Resuming;
using testing::AllOf;

constexpr const char* kOutput = "results/job.h5";

TEST_F(Files, AShardThatCannotBeReadIsNamedAndKept) {
  const std::string expected = clean_contents(kSmallJob);
  for (const int index : {0, 1}) ASSERT_EQ(shard(index, 2).status, 0);
  for (const std::string name : {"shard-1-of-2.h5", "plan.h5"}) {
    const std::string before = read_file(fs::path(kWork) / name);
    for (const char* command : {"run job.toml", "run job.toml --shard 1/2", "merge job.toml --partial"}) {
      const Finished finished =
          in_shell(fmt::format("UNREADABLE={} $FAULTY $SYLVER {}", name, command)).wait();
      EXPECT_EQ(finished.status, 1) << command;
      EXPECT_THAT(finished.out, HasSubstr(name + ": cannot be read (Input/output error)"));
      EXPECT_TRUE(read_file(fs::path(kWork) / name) == before);
    }
  }
  EXPECT_EQ(sylver({"run", "job.toml"}).status, 0);
  EXPECT_EQ(contents(), expected);
}

TEST_F(Files, ADamagedFileIsOnlySetAside) {
  const std::string expected = clean_contents(kSmallJob);
  const fs::path file = fs::path(kWork) / "shard-0-of-1.h5";
  ASSERT_EQ(shard(0, 1).status, 0);
  const std::string cut = read_file(file).substr(0, 5000);
  write(file, cut);
  EXPECT_THAT(sylver({"status", "job.toml"}).out, HasSubstr("damaged"));
  EXPECT_THAT(shard(0, 1).error, HasSubstr("set aside as " + file.string() + ".damaged"));
  write(file, "text");
  EXPECT_EQ(sylver({"run", "job.toml"}).status, 0);
  EXPECT_TRUE(read_file(file.string() + ".damaged") == cut);
  EXPECT_EQ(read_file(file.string() + ".damaged-2"), "text");
  EXPECT_EQ(contents(), expected);
}

TEST_F(FilesSlow, ManyShardsAreMergedWithFewFilesOpen) {
  std::string job;
  for (int table = 0; table < 30; ++table)
    job += fmt::format("[[table]]\nname = 't{}'\nkind = 'list'\npositions = ['3 {}', '4 7', '5 6']\n", table,
                       3 * table + 4);
  const std::string expected = clean_contents(job);
  for (int index = 0; index < 40; ++index) ASSERT_EQ(shard(index, 40).status, 0);
  for (const std::string command : {"merge", "run"}) {
    fs::remove(kOutput);
    const Finished finished = in_shell("ulimit -n 16; $SYLVER " + command + " job.toml").wait();
    EXPECT_EQ(finished.status, 0) << finished.out;
    EXPECT_EQ(contents(), expected);
  }
}

TEST_F(Files, ALinkAndAModeAreKept) {
  fs::create_directories("store");
  fs::create_directories("results");
  fs::create_symlink("../store/real.h5", kOutput);
  ASSERT_EQ(run(kSmallJob).status, 0);
  fs::permissions("store/real.h5", fs::perms::owner_read | fs::perms::owner_write);
  ASSERT_EQ(run("[[table]]\nname = 'new'\nkind = 'list'\npositions = ['4 5']", {"--overwrite"}).status, 0);
  EXPECT_TRUE(fs::is_symlink(kOutput));
  EXPECT_EQ(list_tables("store/real.h5").front().name, "new");
  EXPECT_EQ(fs::status("store/real.h5").permissions(), fs::perms::owner_read | fs::perms::owner_write);
}

TEST_F(Files, TheWorkFolderMayBeOnAnotherFileSystem) {
  std::string elsewhere = "/dev/shm/sylver-test-XXXXXX";
  struct stat here {};
  struct stat there {};
  if (stat(".", &here) != 0 || stat("/dev/shm", &there) != 0 || here.st_dev == there.st_dev ||
      mkdtemp(elsewhere.data()) == nullptr)
    GTEST_SKIP() << "there is no second file system";
  const std::string expected = clean_contents(kSmallJob);
  fs::create_directories("results");
  fs::create_directory_symlink(elsewhere, kWork);
  const Finished finished = run(kSmallJob);
  EXPECT_TRUE(fs::is_symlink(kWork) && fs::is_empty(elsewhere));
  fs::remove_all(elsewhere);
  ASSERT_EQ(finished.status, 0) << finished.error;
  EXPECT_EQ(contents(), expected);
}

TEST_F(Files, JobsAndProofsNeedNoLocks) {
  write("job.toml", kSmallJob);
  for (const int error : {ENOLCK, 524}) {
    const Finished finished =
        in_shell(fmt::format("export FLOCK_ERRNO={}; $FAULTY $SYLVER run job.toml --overwrite && $FAULTY "
                             "$SYLVER verify $SOURCE/tests/fixtures/proof-1.h5",
                             error))
            .wait();
    EXPECT_EQ(finished.status, 0) << finished.out;
  }
}

TEST_F(FilesSlow, ALockThatHoldsOnOneNodeOnlyDoesNoHarm) {
  const std::string expected = clean_contents(kMixedJob);
  for (const std::string flags : {"", "--shard 0/1"}) {
    fs::remove_all("results");
    const std::string line =
        "FLOCK_ERRNO=0 exec $FAULTY $SYLVER run job.toml --threads 1 --save-every 0.1s " + flags;
    Process first = in_shell(line);
    while (!fs::exists(fs::path(kWork) / "plan.h5")) first.signal_after(std::chrono::milliseconds(20), 0);
    Process second = in_shell(line);
    for (Process* process : {&first, &second}) {
      const Finished finished = process->wait();
      EXPECT_EQ(finished.status, 0) << finished.out;
    }
    ASSERT_EQ(sylver({"merge", "job.toml"}).status, 0);
    EXPECT_TRUE(contents() == expected);
  }
}

TEST_F(Files, AResultThatThisProcessHasOpenIsRead) {
  ASSERT_EQ(run(kSmallJob).status, 0);
  const hid_t open = H5Fopen(kOutput, H5F_ACC_RDONLY, H5P_DEFAULT);  // As h5py does.
  ASSERT_GE(open, 0);
  EXPECT_EQ(list_tables(kOutput).size(), 3U);
  H5Fclose(open);
}

TEST_F(Files, TheWrongKindOfFileIsNamed) {
  ASSERT_EQ(run(kSmallJob).status, 0);
  const std::map<Words, std::string> messages{
      {{"run", kOutput}, "an HDF5 file, such as a result, but a configuration"},
      {{"export", "job.toml"}, "a text file, but a sylver result"},
      {{"verify", "job.toml"}, "a text file, but a result or proof"},
      {{"solve", "--file", kOutput}, "but a list of positions"}};
  for (const auto& [words, message] : messages) {
    EXPECT_EQ(sylver(words).status, 2);
    EXPECT_THAT(sylver(words).error, HasSubstr(message));
  }
}

TEST_F(Files, StatusNeedsNoRightToWrite) {
  write("job.toml", kSmallJob);
  ASSERT_EQ(shard(0, 2).status, 0);
  // Root may write anywhere, unless it gives that right up.
  const std::string as_user = geteuid() == 0 ? "setpriv --bounding-set=-dac_override " : "";
  const Finished finished = in_shell("chmod -R a-w .; " + as_user + "$SYLVER status job.toml; " + as_user +
                                     "$SYLVER run job.toml; chmod -R u+w .")
                                .wait();
  EXPECT_THAT(finished.out, AllOf(HasSubstr("1 of 2 shards are finished"), HasSubstr("cannot be written")));
}

TEST_F(Files, ARowOfTheOverflowInRelease11IsFlaggedAndCorrected) {
  const std::string fixture = source_path("tests/fixtures/result-1-overflow");
  const Finished verified = sylver({"verify", fixture + ".h5", "--sample", "0"});
  EXPECT_EQ(verified.status, 1);
  EXPECT_THAT(verified.out, AllOf(HasSubstr("row 0, {300007,1000000000,1699993000}"),
                                  HasSubstr("its genus is 127502099840997")));
  fs::copy(fixture + ".h5", "old.h5");
  EXPECT_THAT(sylver({"run", fixture + ".toml", "--reuse", "old.h5"}).error, HasSubstr("old.h5 is refused"));
  // With no time to search, {4,5,11} is decided only if its stored row is taken.
  ASSERT_EQ(sylver({"run", fixture + ".toml", "--time-limit", "0s", "--output", "old.h5"}).status, 0);
  const std::vector<Json> rows = table("large", "old.h5");
  EXPECT_EQ(rows[0]["outcome"], "unknown");
  EXPECT_EQ(rows[0]["genus"], 127'502'099'840'997);
  EXPECT_EQ(rows[1]["outcome"], "P");
  EXPECT_EQ(sylver({"verify", "old.h5", "--sample", "0"}).status, 0);
}

TEST_F(FilesSlow, CtrlCOnAPipelineSaves) {
  // No machine finishes this one first.
  write("job.toml", list_of("'16'"));
  // The reader of the messages is gone before there are any.
  const Finished finished = in_shell(
                                "timeout --preserve-status -s INT 0.4 $SYLVER run job.toml --threads 1 2>&1 "
                                "| true; exit ${PIPESTATUS[0]}")
                                .wait();
  EXPECT_EQ(finished.status, 75);
  EXPECT_FALSE(work_files().empty());
}

TEST_F(FilesSlow, ALimitOnProcessorTimeSavesAndAHangUpUnderNohupEndsNothing) {
  write("long.toml", "[[table]]\nname = 't'\nkind = 'list'\npositions = ['16']");
  EXPECT_EQ(in_shell("ulimit -t 3; exec $SYLVER run long.toml --threads 1").wait().status, 75);
  write("job.toml", kMixedJob);
  Process process = in_shell("trap '' HUP; exec $SYLVER run job.toml");
  while (!fs::exists(fs::path(kWork) / "plan.h5")) process.signal_after(std::chrono::milliseconds(5), 0);
  process.signal_after({}, SIGHUP);
  EXPECT_EQ(process.wait().status, 0);
}

TEST_F(Files, VerifyWorksWhereChildrenAreIgnored) {
  const Finished finished =
      in_shell("exec env --ignore-signal=CHLD $SYLVER verify $SOURCE/tests/fixtures/proof-1.h5").wait();
  EXPECT_EQ(finished.status, 0) << finished.out;
}

// AddressSanitizer reserves terabytes of addresses.
#ifndef SYLVER_SANITIZED
TEST_F(Files, TheLimitsOfUlimitAreKept) {
  write("job.toml", "[[table]]\nname = 't'\nkind = 'list'\npositions = ['13 17', '12 16 22']");
  for (const auto& [limit, kibibytes] : {std::pair{"-v", 300'000}, {"-d", 100'000}}) {
    const Finished finished =
        in_shell(fmt::format("ulimit {} {}; $SYLVER run job.toml --overwrite --strict --threads 64", limit,
                             kibibytes))
            .wait();
    ASSERT_EQ(finished.status, 0) << finished.out;
    EXPECT_LT(TableFileReader(kOutput, kResultFormat).table("t").attributes.integer("memory_bytes"),
              kibibytes * 1024LL);
  }
}
#endif

}  // namespace
}  // namespace sylver
