#include "proof/checker.hpp"
#include "proof/family_prover.hpp"
#include "support/support.hpp"

namespace sylver {
namespace {

class FamilyProofs : public InFolder {
 protected:
  static Proof proof_of(const std::string& family) {
    MemoryAccount memory;
    FactBase facts;
    return prove_family(Solver().solve_family(Family::parse(family)), facts, {}, {memory});
  }

  /// The checker's complaint about a proof whose statement has been edited.
  static std::string rejected(Proof proof, const std::function<void(FamilyVerdict&)>& edit) {
    edit(proof.family.value());
    write_proof(proof, "forged.h5");
    const Finished verified = sylver({"verify", "forged.h5"});
    EXPECT_EQ(verified.status, 1) << verified.out;
    return verified.error;
  }
};

TEST_F(FamilyProofs, AreConfirmedForEveryKindOfFamily) {
  for (const std::string family :
       {"{8,10,n}", "{4,6,2n+1,2n+3}", "{4,14,n-2,n}", "{2,n}", "{8,14,2n}", "{8,12,18,22,2n+1}",
        "{6,16,n,3n+1}", "{6,8,n+1,2n+1}", "{10,26,44,n}", "{8,12,8n+2,8n+6}"}) {
    ASSERT_EQ(sylver({"prove", family, "--output", "proof.h5", "--overwrite"}).status, 0) << family;
    EXPECT_THAT(sylver({"verify", "proof.h5"}).out,
                HasSubstr("Verified: the outcome and all winning moves of " + family));
  }
  for (const std::string family : {"{n,n+1}", "{25,n}", "{6,9,n}", "{4,5,n}", "{5n}", "{7,100n+1}"}) {
    ASSERT_EQ(sylver({"prove", family, "--output", "proof.h5", "--overwrite"}).status, 0) << family;
    EXPECT_THAT(sylver({"verify", "proof.h5"}).out,
                HasSubstr("Verified: the outcome and the listed winning moves of " + family));
  }
}

TEST_F(FamilyProofs, OfVersion4StillOpen) {
  EXPECT_THAT(sylver({"verify", source_path("tests/fixtures/proof-4.h5"), "--list"}).out,
              testing::AllOf(HasSubstr("{4,10,n,n+6}, for every n from 1 on"),
                             HasSubstr("  n = 5 mod 8: P\n  n = 6 mod 8: N, won by 6\n")));
}

TEST_F(FamilyProofs, WithAnEditedStatementAreRejected) {
  const Proof proof = proof_of("{8,10,n}");
  EXPECT_THAT(rejected(proof, [](FamilyVerdict& v) { v.residues.resize(8); }), HasSubstr("does not win"));
  EXPECT_THAT(rejected(proof, [](FamilyVerdict& v) { --v.from; }),
              HasSubstr("265 exceptions, and needs 264"));
  EXPECT_THAT(rejected(proof, [](FamilyVerdict& v) { v.exceptions.resize(--v.from - 1); }),
              HasSubstr("at n = 265"));
  EXPECT_THAT(rejected(proof,
                       [](FamilyVerdict& v) {
                         v.residues[3] = {Outcome::P, {}, true};
                       }),
              HasSubstr("it is N, not P"));
  EXPECT_THAT(rejected(proof, [](FamilyVerdict& v) { v.residues[3].winning_moves[0].plus += 2; }),
              HasSubstr("does not win"));
  EXPECT_THAT(rejected(proof, [](FamilyVerdict& v) { v.residues[4].winning_moves.clear(); }),
              HasSubstr("22 wins too"));
  EXPECT_THAT(rejected(proof, [](FamilyVerdict& v) { v.exceptions[5].winning_moves.pop_back(); }),
              HasSubstr("at n = 6: the move 11 wins too"));
  EXPECT_THAT(rejected(proof,
                       [](FamilyVerdict& v) {
                         v.exceptions[0] = {Outcome::P, {}, true};
                       }),
              HasSubstr("at n = 1"));
  EXPECT_THAT(rejected(proof, [](FamilyVerdict& v) { v.family = Family::parse("{8,10,n+2}"); }),
              HasSubstr("at n = 1"));
}

// The constant is right for the one n of its residue that the checker reaches, and wrong for all later ones.
TEST_F(FamilyProofs, WhoseMoveIsRightOnlyOnceAreRejected) {
  Proof proof = proof_of("{8,10,n}");
  FamilyVerdict& verdict = proof.family.value();
  for (; verdict.from < 1601; ++verdict.from) verdict.exceptions.push_back(verdict.at(verdict.from));
  EXPECT_THAT(rejected(proof,
                       [](FamilyVerdict& v) {
                         v.residues[1].winning_moves = {{0, 1601 + 22}};
                       }),
              HasSubstr("at n = 1601"));
}

TEST_F(FamilyProofs, NeedEveryPartThatTheyReadToBeSettled) {
  const Proof proof = proof_of("{8,10,n}");
  Proof unsettled = proof;
  unsettled.replays.back().period = unsettled.replays.back().period_start = 0;
  EXPECT_THAT(rejected(unsettled, [](FamilyVerdict&) {}), HasSubstr("{4,5} is not settled"));
  Proof unasserted = proof;
  unasserted.assertions.pop_back();
  EXPECT_THAT(rejected(unasserted, [](FamilyVerdict&) {}), HasSubstr("no assertion is about"));
  Proof unlisted = proof;
  unlisted.replays.pop_back();
  EXPECT_THAT(rejected(unlisted, [](FamilyVerdict&) {}), HasSubstr("{4,5} is not listed"));
}

TEST_F(FamilyProofs, CannotStretchATheorem) {
  const Proof pairs = proof_of("{n,n+1}");
  EXPECT_THAT(rejected(pairs, [](FamilyVerdict& v) { v.residues[0].moves_complete = true; }),
              HasSubstr("no other move wins"));
  EXPECT_THAT(rejected(pairs,
                       [](FamilyVerdict& v) {
                         v.residues[0].winning_moves = {{0, 7}};
                       }),
              HasSubstr("not shown to win"));
  const auto about = [](const char* family) {
    return [family](FamilyVerdict& v) { v = {Family::parse(family), 1, {}, {v.residues.back()}}; };
  };
  EXPECT_THAT(rejected(pairs, about("{n+100,n+102}")), HasSubstr("no theorem covers"));
  EXPECT_THAT(rejected(pairs, about("{12,21,27,3n+100}")), HasSubstr("long, not short"));
  EXPECT_THAT(rejected(proof_of("{8,12,8n+2,8n+6}"), about("{8,12,8n+102,8n+106}")),
              HasSubstr("no theorem covers"));
}

TEST_F(FamilyProofs, AreNotWrittenPastALimitAndReplaceNoOtherProof) {
  EXPECT_EQ(sylver({"prove", "{10,26,44,n}", "--max-move", "1000", "--output", "proof.h5"}).status, 1);
  EXPECT_FALSE(std::filesystem::exists("proof.h5"));
  ASSERT_EQ(sylver({"prove", "{2,n}", "--output", "proof.h5"}).status, 0);
  EXPECT_THAT(sylver({"prove", "{4,6,n}", "--output", "proof.h5"}).error,
              HasSubstr("held a proof about {2,n}"));
}

}  // namespace
}  // namespace sylver
