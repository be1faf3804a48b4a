// What comes from outside is a claim until it is confirmed, and a check believes nothing.
#include "support/edits.hpp"
#include "support/stores.hpp"

namespace sylver {
namespace {

using testing::AllOf;

class Doors : public FactStores {
 protected:
  /// Writes a result that passes every check of its form, and says that an N-position is P.
  static void forge(const std::string& position, const std::string& further_keys = "") {
    ASSERT_EQ(run(list_of("'4 6'", further_keys), {"--output", "bad.h5", "--overwrite"}).status, 0);
    const Position forged = at(position);
    edit_table("bad.h5", "t", [&](const Schema& schema, Batch& batch, Attributes&) {
      const auto column = [&](const char* name) -> Column& {
        return batch.columns[*find_column(schema, name)];
      };
      column("position") = {};
      column("position").push_list(forged.generators());
      column("multiplicity").values[0] = forged.multiplicity();
      column("reason").values[0] = static_cast<Number>(Reason::period);
    });
  }
};

TEST_F(Doors, AResultThatVerifyRejectsIsNeitherAddedNorReused) {
  forge("4 10");
  for (const Words& words :
       {Words{"facts", "store", "--add", "bad.h5"}, {"run", "job.toml", "--reuse", "bad.h5"}}) {
    const Finished refused = sylver(words);
    EXPECT_EQ(refused.status, 1);
    EXPECT_THAT(refused.error, AllOf(HasSubstr("bad.h5 is refused"), HasSubstr("{4,10}")));
  }
  EXPECT_EQ(files_in("store"), 0);
}

TEST_F(Doors, ARowThatIsTooHardToConfirmIsAClaim) {
  forge("16 40 118");
  EXPECT_THAT(ok({"facts", "store", "--add", "bad.h5", "--time-limit", "0.05s"}).error,
              HasSubstr("as claims"));
  EXPECT_EQ(recalled("16 40")["outcome"], "unknown");
  EXPECT_EQ(recalled("16 40", {"--assume"})["conditional_outcome"], "N");
}

TEST_F(Doors, AnEditedResultOfTheJobIsComputedAgain) {
  ASSERT_EQ(run(list_of("'9 11'", "moves = 'least'")).status, 0);
  edit_table("results/job.h5", "t", [](const Schema& schema, Batch& batch, Attributes&) {
    batch.columns[*find_column(schema, "winning_moves")].values[0] = 14;
  });
  ASSERT_EQ(sylver({"run", "job.toml", "--time-limit", "0s"}).status, 0);
  EXPECT_EQ(table("t")[0]["limit"], "time");
  EXPECT_EQ(table("t", "results/job.h5.old")[0]["winning_moves"], Json({14}));
}

TEST_F(Doors, AProofGivesClaimsUntilItIsChecked) {
  ok({"prove", "6 9", "--output", "proof.h5"});
  EXPECT_THAT(ok({"facts", "store", "--add", "proof.h5", "--time-limit", "0s"}).error,
              HasSubstr("added 0 new facts and 3 claims"));
  EXPECT_EQ(recalled("6 9")["outcome"], "unknown");
  ok({"facts", "store", "--add", "proof.h5"});
  EXPECT_EQ(recalled("6 9")["outcome"], "P");
}

TEST_F(Doors, WhatIsAddedOfAProofIsWhatWasChecked) {
  ok({"prove", "4 5", "--output", "proof.h5"});
  ok({"facts", "straight", "--add", "proof.h5"});
  set_attribute("proof.h5", "claims", "columns", "premises,move,rule,position");
  ok({"facts", "store", "--add", "proof.h5"});
  EXPECT_THAT(ok({"facts", "store", "--format", "csv"}).out,
              AllOf(HasSubstr("{4,5,11}"), testing::Eq(ok({"facts", "straight", "--format", "csv"}).out)));
}

// Release 1.2.0 made it from an unchecked proof of {6,9}, a checked one of {4,6} and a result with {9,11}. It
// then solved {7,9} and {5,8}, and withdrew the second.
TEST_F(Doors, AnOldStoreKeepsItsFactsAndHasWhatItTookOnTrustAsClaims) {
  fs::copy(source_path("tests/fixtures/store-1.2"), "store");
  for (int round = 0; round < 2; ++round) {
    EXPECT_EQ(recalled("4 6")["outcome"], "P");
    EXPECT_EQ(recalled("7 9")["winning_moves"], Json({19, 24}));
    EXPECT_EQ(recalled("6 9")["outcome"], "unknown");
    EXPECT_EQ(recalled("6 9", {"--assume"})["conditional_outcome"], "P");
    for (const char* position : {"9 11", "5 8"}) EXPECT_EQ(recalled(position)["moves_complete"], false);
    ok({"facts", "store", "--compact"});
  }
}

TEST_F(Doors, AFactThatCannotBeTrueIsAContradictionWhereverItIsUsed) {
  plant("6 9", {Outcome::N, Reason::search}, "no-move");
  plant("5 7", Fact::with_all_moves({}, Reason::sweep), "ender");
  for (const auto& [position, store] : {std::pair{"6 9", "no-move"}, {"7 10", "ender"}}) {
    const Finished finished = sylver({"solve", position, "--facts", store, "--moves", "any"});
    EXPECT_EQ(finished.status, 1) << finished.out;
    EXPECT_THAT(finished.error, AllOf(HasSubstr("contradict"), HasSubstr("faulty.h5")));
  }
}

TEST_F(Doors, AClaimThatHasFallenIsNamed) {
  ok({"facts", "store", "--add", write("claims.txt", "{8,10,12} []\n{4,11,13,14} []\n")});
  const auto names_it = AllOf(HasSubstr("a claim has fallen: claims.txt"), HasSubstr("{8,10,12}"));
  for (int time = 0; time < 2; ++time)
    EXPECT_THAT(ok({"solve", "8 10 12", "--facts", "store"}).error, names_it);
  EXPECT_THAT(ok({"facts", "store"}).error, names_it);
  EXPECT_THAT(ok({"solve", "5 7", "--facts", "store"}).error, IsEmpty());
}

TEST_F(Doors, ACheckCopiesNothingAndADisagreementIsAContradiction) {
  const Words check{"--engine", "reference", "--no-theorems", "--output", "check.h5", "--overwrite"};
  const auto checked = [&](const std::string& positions, Words flags) {
    flags.insert(flags.end(), check.begin(), check.end());
    return run(list_of(positions), flags);
  };
  ASSERT_EQ(run(list_of("'9 11'"), {"--output", "good.h5", "--facts", "good"}).status, 0);
  ASSERT_EQ(checked("'9 11'", {"--reuse", "good.h5", "--facts", "good", "--memory", "1K"}).status, 0);
  EXPECT_EQ(table("t", "check.h5")[0]["outcome"], "unknown");

  forge("4 10");
  plant("4 10", Fact::with_all_moves({}, Reason::period));
  for (const Words& flags : {Words{"--reuse", "bad.h5"}, Words{"--facts", "store"}}) {
    Words words{"--no-theorems", "--output", "other.h5", "--overwrite"};
    words.insert(words.end(), flags.begin(), flags.end());
    EXPECT_THAT(run(list_of("'4 10'"), words).error, HasSubstr("contradict each other on {4,10}"));
    EXPECT_FALSE(fs::exists("other.h5"));
  }
}

TEST_F(Doors, AMergeCannotStandInForACheck) {
  plant("4 10", Fact::with_all_moves({}, Reason::period));
  ASSERT_EQ(run(list_of("'4 10'"), {"--facts", "store"}).status, 0);
  const Words check{"run", "job.toml", "--no-theorems"};
  ASSERT_EQ(sylver(check).status, 1);
  ok({"merge", "job.toml", "--no-theorems", "--partial"});
  EXPECT_THAT(sylver(check).error, HasSubstr("contradict"));
  EXPECT_EQ(sylver({"run", "job.toml", "--no-theorems", "--time-limit", "0s", "--strict"}).status, 1);

  ok({"run", "job.toml", "--output", "sharded.h5", "--shard", "0/1"});
  EXPECT_THAT(sylver({"merge", "job.toml", "--output", "sharded.h5", "--no-theorems"}).error,
              HasSubstr("used another method"));
}

TEST_F(Doors, AStoppedJobIsVerifiedBeforeItIsReused) {
  plant("4 10", Fact::with_all_moves({}, Reason::period));
  ASSERT_EQ(run(list_of("'4 10'") +
                    "[[table]]\nname = 'u'\nkind = 'list'\npositions = ['12 21 27']\nmax_move = 'none'",
                {"--facts", "store", "--output", "stopped.h5", "--stop-after", kAfterTrivialRows})
                .status,
            75);
  EXPECT_THAT(run(list_of("'4 10'"), {"--reuse", "stopped.h5"}).error, HasSubstr("is refused"));
}

TEST_F(Doors, ACheckTakesNoSieveFromAScratchFolder) {
  ok({"solve", "6 44 82", "--scratch", "packs", "--max-move", "1000"});
  ASSERT_GT(files_in("packs"), 0);
  for (const auto& pack : fs::directory_iterator("packs")) write(pack.path(), std::string(100, 'x'));
  const std::ptrdiff_t before = files_in("packs");
  EXPECT_THAT(ok({"solve", "12 16 22", "--scratch", "packs", "--no-theorems"}).error, IsEmpty());
  EXPECT_EQ(files_in("packs"), before);
  EXPECT_THAT(ok({"solve", "12 16 22", "--scratch", "packs"}).error, HasSubstr("sieved again"));
}

}  // namespace
}  // namespace sylver
