// scripts/submit.sh and jobs/shard.sbatch, against stand-ins for SLURM. tests/slurm/ has the tests on a real
// one.
#include <fmt/format.h>

#include "base/text/strings.hpp"
#include "job/config/slurm.hpp"
#include "support/jobs.hpp"

namespace sylver {
namespace {

using testing::AllOf;

class Submission : public Resuming {
 protected:
  void SetUp() override {
    Resuming::SetUp();
    fs::create_directory("bin");
    for (const char* name : {"sbatch", "squeue", "scancel", "scontrol", "sleep"})
      fs::create_symlink(source_path("tests/slurm/stand_in.sh"), fs::path("bin") / name);
  }

  /// `variables` may replace what the stand-ins do.
  static Finished with_stand_ins(const std::string& variables, const std::string& command) {
    write("calls", "");
    return in_shell("export PATH=\"$PWD/bin:$PATH\" ON_sbatch='echo $number' " + variables + "; " + command)
        .wait();
  }

  static Finished submit(const std::string& variables, const std::string& options = "",
                         const std::string& slurm = "shards = 3\n") {
    write("job.toml", "[slurm]\n" + slurm + kSmallJob);
    return with_stand_ins(variables, "$SOURCE/scripts/submit.sh job.toml " + options);
  }

  static Words calls_of(const std::string& command) {
    Words calls = split(read_file("calls"), '\n');
    std::erase_if(calls, [&](const std::string& call) { return !call.starts_with(command); });
    return calls;
  }
};

TEST_F(Submission, SubmissionKeepsTheConfigurationsTextAsText) {
  const auto submit = [](const std::string& slurm) {
    write("my job.toml", "[slurm]\nshards = 3\nthrottle = 2\n" + slurm + kSmallJob);
    return Process({std::string("SYLVER=") + SYLVER_PROGRAM, source_path("scripts/submit.sh"), "my job.toml",
                    "--dry-run", "--qos=long"},
                   {}, "env")
        .wait();
  };
  const Finished finished = submit("partition = '$(touch made); x'\ntime = '90m'\nmemory = '2G'");
  EXPECT_EQ(finished.status, 0);
  for (const char* word : {"--array=0-2%2 ", R"(--partition=\$\(touch\ made\)\;\ x )", "--time=90 ",
                           "--mem=2048M ", "--qos=long ", "afterany", R"(my\ job.toml)"}) {
    EXPECT_THAT(finished.out, HasSubstr(word));
  }
  EXPECT_EQ(submit("options = ['--wrap=touch made']").status, 2);
  EXPECT_FALSE(fs::exists("made") || fs::exists("results"));
}

TEST_F(Submission, AGreetingHidesNoJobNumber) {
  const Finished finished =
      submit("ON_sbatch='echo Welcome to node 7; echo 2026 budget: 5; echo $number; echo Bye'");
  EXPECT_EQ(finished.status, 0);
  EXPECT_THAT(finished.out, AllOf(HasSubstr("Welcome"), HasSubstr("as job 101.")));
  EXPECT_THAT(calls_of("sbatch").at(1), HasSubstr("--dependency=afterany:101 "));
  EXPECT_THAT(calls_of("squeue"), AllOf(Not(IsEmpty()), testing::Each(HasSubstr(" --all "))))
      << "only root sees hidden partitions without it";
}

TEST_F(Submission, TheJobNumberIsFoundInWhatSurroundsIt) {
  for (const char* variables :
       {"ON_sbatch='printf Welcome; echo $number'",
        "ON_sbatch='printf \"Node 7\"; echo $number' ON_squeue='[[ $* != *=%F ]] || echo $number'",
        R"(ON_sbatch='printf "\033[1;32m$number\033[0m\r\n"')", "ON_sbatch='echo $number; echo 2026 >&2'"}) {
    const Finished finished = submit(variables);
    EXPECT_EQ(finished.status, 0) << variables << finished.out;
    EXPECT_THAT(calls_of("sbatch").back(), HasSubstr("--dependency=afterany:101 ")) << variables;
  }
  EXPECT_EQ(submit("ON_sbatch='echo 2026 >&2'").status, 2);
}

TEST_F(Submission, OptionsAreSplitAsSbatchSplitsThem) {
  ASSERT_EQ(submit("", "--dependency= --qos=long -QHt5").status, 0);
  EXPECT_THAT(calls_of("sbatch").at(0), AllOf(HasSubstr(" --qos=long -H --time=5 "),
                                              Not(HasSubstr("--dependency")), Not(HasSubstr(" -Q"))));
}

TEST_F(Submission, ATaskThatIsEndingIsSubmittedAgain) {
  ASSERT_EQ(submit(R"(ON_squeue='printf "90 0 COMPLETING\n90 1 RUNNING\n"')").status, 0);
  EXPECT_THAT(calls_of("sbatch"), ElementsAre(HasSubstr("--array=0,2 "), HasSubstr("afterany:90:101 ")));
}

TEST_F(Submission, TheLocalClusterMayBeNamed) {
  const std::string at_home = "ON_sbatch='echo \"$number;home\"' ON_squeue='echo 101 0 PENDING' ";
  EXPECT_EQ(submit(at_home + "ON_scontrol='echo ClusterName = home'", "--clusters=away").status, 2);
  EXPECT_EQ(submit(at_home + "ON_scontrol='echo ClusterName = home'", "--clusters=home").status, 0);
  for (const char* option : {"--clusters=home", "--clusters=all"}) {
    EXPECT_EQ(submit(at_home, option).status, 0) << option;
    EXPECT_THAT(calls_of("sbatch").at(0), AllOf(HasSubstr("--array=1,2 "), HasSubstr("--clusters=home ")));
  }
}

TEST_F(Submission, TheMergeFollowsTheShardsToTheirCluster) {
  const std::string on_second = "ON_sbatch='echo \"$number;second\"' ";
  ASSERT_EQ(submit(on_second, "-M first,second").status, 0);
  EXPECT_THAT(calls_of("sbatch"),
              ElementsAre(HasSubstr("--clusters=first,second "),
                          AllOf(HasSubstr("--clusters=second "), Not(HasSubstr("first")))));
  const std::string queued =
      "ON_squeue='[[ $* != *--clusters=second* ]] || printf \"CLUSTER: second\\n101 0\\n101 2\\n\"'";
  ASSERT_EQ(submit(on_second + queued).status, 0);
  EXPECT_THAT(calls_of("sbatch").at(0), AllOf(HasSubstr("--array=1 "), HasSubstr("--clusters=second ")));
  EXPECT_EQ(submit(queued, "--clusters=first").status, 2);
  EXPECT_THAT(calls_of("sbatch"), IsEmpty());
}

TEST_F(Submission, ARefusedMergeLeavesNothingQueued) {
  const Finished finished = submit("ON_sbatch='[[ $* == *--array* ]] && echo $number'");
  EXPECT_EQ(finished.status, 2);
  EXPECT_THAT(finished.out, HasSubstr("refused the merge, so the shards were cancelled"));
  EXPECT_THAT(calls_of("scancel"), ElementsAre("scancel 101"));
}

TEST_F(Submission, TheMergeAsksForMemoryAsTheShardsDo) {
  ASSERT_EQ(submit("ON_sbatch='[[ $* != *--mem* ]] && echo $number'").status, 0);
  const std::vector<Words> cases{{"", " --mem=300M --cpus-per-task=4 "},
                                 {"--mem-per-cpu=50M", " --mem-per-cpu=50M --cpus-per-task=4 "}};
  for (const Words& one : cases) {
    ASSERT_EQ(submit("", one[0], "shards = 3\ncpus = 4\nmemory = '300M'\n").status, 0);
    EXPECT_THAT(calls_of("sbatch"),
                ElementsAre(HasSubstr(one[1]), AllOf(HasSubstr(one[1]), Not(HasSubstr("--signal")))));
  }
}

TEST_F(Submission, FlagsForSylverReachTheShardsAndTheMerge) {
  for (const char* old : {"a.h5", "b.h5"}) ASSERT_EQ(run(kSmallJob, {"--output", old}).status, 0);
  ASSERT_EQ(sylver({"solve", "9 11", "--facts", "one"}).status, 0);
  const Finished finished = submit("", "--reuse a.h5 --reuse=b.h5 -- --overwrite --facts one --facts two");
  ASSERT_EQ(finished.status, 0) << finished.out;
  const auto has_all = testing::EndsWith(" --reuse a.h5 --reuse=b.h5 --overwrite --facts one --facts two");
  EXPECT_THAT(calls_of("sbatch"), ElementsAre(has_all, has_all));
}

TEST_F(Submission, ADollarSignInTheOutputIsNotExpandedTwice) {
  ASSERT_EQ(submit("", "--output 'a$$b.h5'").status, 0);
  EXPECT_TRUE(fs::exists("a$b.h5.work"));
  EXPECT_THAT(calls_of("sbatch"), ElementsAre(HasSubstr("/a$$b.h5 "), testing::EndsWith("/a$$b.h5")));
}

// A queue in the file `queue`, which at first holds an old job of the same name.
constexpr const char* kQueue = "ON_squeue='[[ $* != *=%F ]] || { echo ARRAY_JOB_ID; cat queue; }' ";
constexpr const char* kTimeOut = "echo sbatch: error: Socket timed out on send/recv operation >&2; exit 1";

TEST_F(Submission, AJobThatWasTakenWithoutAnAnswerIsFoundInTheQueue) {
  write("queue", "77\n");
  const Finished finished = submit(fmt::format("{} ON_sbatch='echo $number >>queue; {}'", kQueue, kTimeOut));
  EXPECT_EQ(finished.status, 0);
  EXPECT_THAT(finished.out, AllOf(HasSubstr("as job 101."), HasSubstr("Job 102 will merge")));
  EXPECT_THAT(calls_of("sbatch"), ElementsAre(HasSubstr("--array"), HasSubstr("afterany:101 ")));
}

TEST_F(Submission, AJobThatWasNotTakenIsSubmittedAgain) {
  write("queue", "77\n");
  Finished finished =
      submit(fmt::format("{} ON_sbatch='((number > 101)) || {{ {}; }}; echo $number'", kQueue, kTimeOut));
  EXPECT_EQ(finished.status, 0);
  EXPECT_THAT(finished.out, HasSubstr("as job 102."));
  finished = submit(fmt::format("{} ON_sbatch='{}'", kQueue, kTimeOut));
  EXPECT_EQ(finished.status, 2);
  EXPECT_THAT(finished.out, HasSubstr("SLURM did not take the shards; nothing was submitted"));
}

TEST_F(Submission, SaysSoIfNobodyCanTellWhatWasTaken) {
  const Finished finished = submit(fmt::format(
      "ON_squeue='((number < 102))' ON_sbatch='((number < 102)) || {{ {}; }}; echo $number'", kTimeOut));
  EXPECT_EQ(finished.status, 2);
  EXPECT_THAT(finished.out, AllOf(HasSubstr("not known whether"), HasSubstr("the shards are, as job 101"),
                                  Not(HasSubstr("nothing was"))));
  EXPECT_THAT(calls_of("scancel"), IsEmpty());
}

TEST_F(Submission, StopsBeforeItQueuesAnything) {
  const std::vector<Words> cases{{"ON_squeue='exit 1'", "", "", "squeue failed"},
                                 {"", "--array=0-1", "", "cannot be used"},
                                 {"", "--job-name", "", "needs a value"},
                                 {"", "", "time = '2'\n", "no longer than the warning of 2m 00s"},
                                 {"", "", "time = 3\nwarning = '170s'\n", "may warn early"},
                                 {"", "", "time = 3\n", "may warn early"},
                                 {"", "-t 1:30", "time = '8h'\n", "no longer than the warning"},
                                 {"", "", "options = ['--time=1']\n", "no longer than the warning"}};
  for (const Words& one : cases) {
    const Finished finished = submit(one[0], one[1], one[2]);
    EXPECT_EQ(finished.status, 2);
    EXPECT_THAT(finished.out, HasSubstr(one[3]));
    EXPECT_THAT(calls_of("sbatch"), IsEmpty());
  }
}

TEST_F(Submission, TakesSlurmsWordsForNoLimit) {
  ASSERT_EQ(submit("", "", "time = 'UNLIMITED'\nmemory = '0'\n").status, 0);
  EXPECT_THAT(calls_of("sbatch").at(0), AllOf(HasSubstr("--time=UNLIMITED "), HasSubstr("--mem=0 ")));
  using std::chrono::minutes;
  const std::map<std::string, std::optional<minutes>> times{{"90", minutes(90)},
                                                            {"1:30", minutes(2)},
                                                            {"2:00:00", minutes(120)},
                                                            {"1-2", minutes(26 * 60)},
                                                            {"1-0:30", minutes(24 * 60 + 30)},
                                                            {"0", std::nullopt},
                                                            {"infinite", std::nullopt}};
  for (const auto& [text, time] : times) EXPECT_EQ(parse_slurm_time(text), time) << text;
}

TEST_F(Submission, WorksWithCdpath) {
  write("job.toml", kSmallJob);
  const Finished finished = with_stand_ins(
      "CDPATH=.", "job=$PWD/job.toml; cd $SOURCE >/dev/null; scripts/submit.sh \"$job\" --dry-run");
  EXPECT_THAT(finished.out, HasSubstr(" " SYLVER_SOURCE "/jobs/shard.sbatch "));
}

TEST_F(Submission, AWarnedShardIsRequeuedUnlessItIsEnded) {
  // The program warns its own batch shell, and ends it too if it is told to.
  fs::permissions(write("slow",
                        "#!/bin/bash\ntrap '' USR1 TERM; kill -USR1 $PPID; /bin/sleep 0.1; $THEN $PPID; "
                        "/bin/sleep 0.1; exit 75"),
                  fs::perms::owner_all);
  const auto requeues = [](const std::string& variables) {
    EXPECT_EQ(with_stand_ins("SLURM_ARRAY_JOB_ID=7 SLURM_ARRAY_TASK_ID=2 " + variables,
                             "bash $SOURCE/jobs/shard.sbatch ./slow job.toml out 3 20")
                  .status,
              75);
    return calls_of("scontrol");
  };
  EXPECT_THAT(requeues("THEN=true"), ElementsAre("scontrol requeue 7_2"));
  EXPECT_THAT(requeues("THEN=kill"), IsEmpty());
  EXPECT_THAT(requeues("THEN=true ON_squeue='echo COMPLETING'"), IsEmpty());
}

TEST_F(Submission, AFailedRequeueIsTriedAgainAndTheLogSaysWhatCameOfIt) {
  fs::permissions(write("warned", "#!/bin/bash\ntrap '' USR1; kill -USR1 $PPID; /bin/sleep 0.1; exit 75"),
                  fs::perms::owner_all);
  const auto log_with = [](const std::string& variables) {
    return with_stand_ins("SLURM_ARRAY_JOB_ID=7 SLURM_ARRAY_TASK_ID=2 " + variables,
                          "bash $SOURCE/jobs/shard.sbatch ./warned job.toml out 3 20")
        .out;
  };
  EXPECT_THAT(log_with("ON_scontrol='(($(grep -c ^scontrol calls) > 1))'"), HasSubstr("is going back"));
  EXPECT_EQ(calls_of("scontrol").size(), 2U);
  EXPECT_THAT(log_with("ON_scontrol=false"),
              AllOf(HasSubstr("did not put the shard back"), Not(HasSubstr("is going back"))));
  EXPECT_THAT(log_with("ON_scontrol=false ON_squeue='! grep -q ^scontrol calls || echo CANCELLED'"),
              HasSubstr("is ending this run"));
  EXPECT_EQ(calls_of("scontrol").size(), 1U);
}

}  // namespace
}  // namespace sylver
