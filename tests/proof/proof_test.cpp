#include "proof/checker.hpp"
#include "support/jobs.hpp"

namespace sylver {
namespace {

class Proofs : public InFolder {
 protected:
  /// What the checker prints of a new proof.
  static std::string checked(const std::string& position, Words flags = {}) {
    flags.insert(flags.begin(), {"prove", position, "--output", "proof.h5"});
    const Finished proved = sylver(flags);
    EXPECT_EQ(proved.status, 0) << proved.error;
    const Finished verified = sylver({"verify", "proof.h5"});
    EXPECT_EQ(verified.status, 0) << position << verified.error;
    return verified.out;
  }

  static Proof proof_of(const std::string& position, const SearchOptions& options = {}) {
    MemoryAccount memory;
    FactBase facts;
    return prove(at(position), facts, options, {memory});
  }

  static Check check_of(const std::string& file, const MoveStatement& moves = {}) {
    MemoryAccount memory(std::uint64_t{1} << 30);
    return check_proof(file, Budget({memory}, std::nullopt), moves);
  }

  /// The checker's complaint.
  static std::string rejected(const Proof& proof, Check::Status status = Check::Status::invalid) {
    write_proof(proof, "forged.h5");
    const Check check = check_of("forged.h5");
    EXPECT_EQ(check.status, status) << check.message;
    return check.message;
  }

  /// Makes `assertion` the last, and what is proved.
  static Proof ending_in(Proof proof, const Assertion& assertion) {
    proof.statements = {{assertion.position, outcome_under(assertion.rule)}};
    proof.assertions.push_back(assertion);
    return proof;
  }
};
using Forgeries = Proofs;
using ProofsSlow = Proofs;

TEST_F(Proofs, TheCheckerReportsItsProgressApartFromItsVerdict) {
  Proof proof = proof_of("8,10,22");
  write_proof(proof, "proof.h5");
  Words reports;
  MemoryAccount memory(std::uint64_t{1} << 30);
  const SearchContext context{
      memory, {}, [&](std::string_view activity, auto) { reports.emplace_back(activity); }};
  EXPECT_EQ(check_proof("proof.h5", Budget(context, std::nullopt)).status, Check::Status::valid);
  EXPECT_THAT(reports, testing::Contains(HasSubstr("replaying the even parts: ")));
  EXPECT_EQ(reports.back(), "checking the assertions");

  proof.statements.front().outcome = Outcome::N;
  EXPECT_THAT(rejected(proof), testing::StartsWith("sylver-check: statement"));
}

TEST_F(Proofs, EveryRuleIsWrittenAndChecked) {
  const std::string of_primes = "Hutchings' theorem, Sylvester's theorem";
  const std::string of_short = "Hutchings' theorem, the Quiet End Theorem";
  const std::vector<Words> cases{
      {"1", "N", "none"},
      {"2,3", "P", "none"},
      {"4,5,11", "P", "none"},
      {"9,11", "N", "none"},
      {"65537,65539", "N", of_primes},
      {"2147483647", "P", of_primes},
      {"2147483646", "N", of_primes},
      {"", "N", of_primes},
      {"4,6", "P", of_short},
      {"6,9", "P", of_short},
      {"8,12", "P", "Blok's pairing"},
      {"8,12,26,30", "P", "Blok's pairing"},
      {"8,10,22", "P",
       "Blok's pairing, " + of_short +
           ", the lemma of cells, the lemma of dying parts, the lemma of periods"},
      {"8,30,34", "N", "the lemma of cells, the lemma of dying parts, the lemma of periods"},
      {"2,513", "N", "none"},
      {"4,6,65,67", "P", "none"}};
  for (const Words& one : cases) {
    const std::string text = checked("{" + one[0] + "}");
    EXPECT_THAT(text, HasSubstr("Verified: {" + one[0] + "} is " + one[1] + "."));
    EXPECT_THAT(text, HasSubstr("Theorems relied on: " + one[2] + ".\n")) << one[0];
  }
  EXPECT_THAT(checked("8 14", {"--no-theorems"}), HasSubstr("Theorems relied on: the lemma of cells"));
}

TEST_F(ProofsSlow, TheCheckerAgreesWithTheSolverOnSmallPositions) {
  for (const Position& half : semigroups_to_genus(6)) {
    for (const Position& position : {half, half.scaled(2)}) {
      const std::string expected = " is " + std::string(to_string(solve(position).outcome));
      EXPECT_THAT(checked(position.to_string()), HasSubstr(expected));
      EXPECT_THAT(checked(position.to_string(), {"--engine", "sieve", "--no-theorems"}), HasSubstr(expected));
    }
  }
}

TEST_F(ProofsSlow, APeriodOfManyEvenPartsIsReplayed) {
  EXPECT_THAT(checked("12 16 22"), HasSubstr("{12,16,22} is P"));
  EXPECT_THAT(checked("10 16 24", {"--no-theorems", "--max-move", "none"}),
              HasSubstr("Theorems relied on: the lemma of cells"));
}

// Planes keep no cells, so a prover that asked them depth by depth would sieve the same parts again and
// again.
TEST_F(ProofsSlow, OfAKnownPositionTakeOnePassOfItsPlanes) {
  const Position position = at("16 30 50");
  const SearchOptions options{.time_limit = std::nullopt};
  MemoryAccount memory;
  FactBase facts;
  Search(facts, options, {memory}).solve({&position, 1});
  int passes = 0;
  const auto count_passes = [&](std::string_view activity, std::optional<double> /*share*/) {
    passes += activity.find("at the move 3,") != std::string_view::npos ? 1 : 0;
  };
  write_proof(prove(position, facts, options, {memory, {}, count_passes}), "proof.h5");
  EXPECT_EQ(passes, 1);
  EXPECT_EQ(check_of("proof.h5").status, Check::Status::valid);
}

TEST_F(Proofs, HoldOnlyWhatTheAssertionNeeds) {
  Proof proof = proof_of("4,5,11");
  std::vector<Position> members;
  for (const StrategyEntry& member : proof.members) members.push_back(position_of(member.gaps));
  EXPECT_THAT(members, testing::UnorderedElementsAre(at("4,5,11"), at("4,5,6,7"), at("2,3")));
  EXPECT_THAT(proof.replays, IsEmpty());
  EXPECT_EQ(proof.assertions.size(), 1U);
}

TEST_F(Proofs, AreTheSameOnAnyNumberOfThreads) {
  for (const char* threads : {"1", "3"})
    sylver({"prove", "11", "13", "--output", threads, "--threads", threads});
  EXPECT_EQ(read_file("1"), read_file("3"));
  EXPECT_GT(read_file("1").size(), 1000U);
}

TEST_F(Proofs, PrintTheTableOfReplies) {
  const std::string text = sylver({"prove", "4", "5", "--output", "proof.h5"}).out;
  EXPECT_THAT(text, HasSubstr("{4,5} is N, won by 11. {4,5,11} is P."));
  EXPECT_THAT(text, testing::ContainsRegex("6 +7 +\\{4,5,6,7\\} +finite"));
  const std::string latex = sylver({"prove", "8", "14", "--output", "proof.h5", "--format", "latex"}).out;
  EXPECT_THAT(latex, HasSubstr("\\caption{\\{8,14\\} is P. It is 2 times"));
  EXPECT_THAT(latex, HasSubstr("4 & 6 & $\\{4,6\\}$ & short \\\\"));
}

TEST_F(Proofs, NothingIsWrittenOrLostWithoutAProof) {
  const Finished open = sylver({"prove", "8 30 34", "--max-move", "1000", "--output", "proof.h5"});
  EXPECT_EQ(open.status, 1);
  EXPECT_THAT(open.error, HasSubstr("no proof was written: {8,30,34} is unknown"));
  EXPECT_FALSE(std::filesystem::exists("proof.h5"));
  EXPECT_EQ(sylver({"prove", "4 5"}).status, 2);
  EXPECT_THAT(sylver({"prove", "4 5", "--output", write("notes.txt", "mine")}).error,
              HasSubstr("is no proof"));
  EXPECT_EQ(read_file("notes.txt"), "mine");
  EXPECT_EQ(sylver({"verify", "absent.h5"}).status, 2);
}

TEST_F(Proofs, OfAnotherPositionIsKeptBesideTheNewOne) {
  checked("4 5");
  const std::string first = read_file("proof.h5");
  EXPECT_THAT(sylver({"prove", "4 5", "--output", "proof.h5"}).error, Not(HasSubstr("kept")));
  EXPECT_THAT(sylver({"prove", "4 7", "--output", "proof.h5"}).error,
              HasSubstr("held a proof about {4,5}, which is kept as proof.h5.old"));
  EXPECT_TRUE(read_file("proof.h5.old") == first);
  EXPECT_THAT(sylver({"verify", "proof.h5"}).out, HasSubstr("{4,7} is N"));
}

TEST_F(Proofs, OfTheFirstFormatStillCheck) {
  EXPECT_THAT(sylver({"verify", source_path("tests/fixtures/proof-1.h5")}).out,
              HasSubstr("Verified: {8,20,26} is P"));
}

TEST_F(ProofsSlow, AStolenStrategyNamesNoMove) {
  const Finished proved = sylver({"prove", "12 27", "--max-move", "200", "--output", "proof.h5"});
  EXPECT_THAT(proved.out, HasSubstr("{12,27} is N. The move 42 reaches {12,27,42}")) << proved.error;
  for (const fs::path& file : {fs::path("proof.h5"), source_path("tests/fixtures/proof-3.h5")})
    EXPECT_THAT(sylver({"verify", file}).out, HasSubstr("Verified: {12,27} is N")) << file;

  ASSERT_EQ(run(list_of("'12 27', '4 5'", "max_move = 200")).status, 0);
  EXPECT_EQ(sylver({"verify", "results/job.h5", "--time-limit", "1s"}).status, 0);
  ASSERT_EQ(sylver({"prove", "results/job.h5", "--max-move", "200", "--output", "table.h5"}).status, 0);
  EXPECT_THAT(sylver({"verify", "table.h5", "--list"}).out, HasSubstr("{12,27} is N"));
}

TEST_F(Forgeries, AFalsePAdded) {
  Proof proof = proof_of("4,5,11");
  // In {4,5} the move 11 has no reply.
  proof.members.push_back({gaps_of(at("4,5")), {3, 2, 7, 6, 6}});
  EXPECT_THAT(rejected(ending_in(proof, {at("4,5"), Rule::member})), HasSubstr("member 3, {4,5}"));
  EXPECT_THAT(rejected(ending_in(proof_of("4,5,11"), {at("4,5"), Rule::member})),
              HasSubstr("assertion 1, {4,5}"));
  EXPECT_THAT(
      rejected(ending_in(proof_of("4,6,65,67", {.engine = Engine::sieve}), {at("4,6,63,65"), Rule::cell})),
      HasSubstr("assertion 1, {4,6,63,65}"));
}

TEST_F(Forgeries, TheRootOrAnyMemberDropped) {
  const Proof whole = proof_of("5,7");
  Proof proof = whole;
  proof.assertions.pop_back();
  EXPECT_THAT(rejected(proof), HasSubstr("statement"));
  proof.assertions = whole.assertions;
  for (std::size_t index = 0; index < whole.members.size(); ++index) {
    proof.members = whole.members;
    proof.members.erase(proof.members.begin() + static_cast<std::ptrdiff_t>(index));
    EXPECT_THAT(rejected(proof), HasSubstr("Q"));
  }
}

TEST_F(Forgeries, ASetThatIsNoSemigroup) {
  Proof proof = proof_of("4,5,11");
  Gaps gaps = gaps_of(at("2,3"));
  gaps.set(4);
  proof.members.push_back({gaps, {2}});
  EXPECT_THAT(rejected(proof), HasSubstr("semigroup"));
}

TEST_F(Forgeries, AnIllegalMoveOrAWinByNamingOne) {
  Proof proof = proof_of("4,5,11");
  EXPECT_THAT(rejected(ending_in(proof, {at("4,5,11"), Rule::move, 9, {0}})), HasSubstr("illegal"));
  EXPECT_THAT(rejected(ending_in(proof, {at("4,5"), Rule::move, 6, {0}})), HasSubstr("assertion 1, {4,5}"));
  EXPECT_THAT(rejected(ending_in(proof_of("1"), {at("2,3"), Rule::move, 1, {0}})), HasSubstr("naming 1"));
  proof.members.front().replies.front() = 4;
  EXPECT_THAT(rejected(proof), HasSubstr("illegal"));
  proof.members.front().replies.front() = 1;
  EXPECT_THAT(rejected(proof), HasSubstr("naming 1"));
}

TEST_F(Forgeries, ALongPositionAssertedShort) {
  Proof proof = proof_of("8,10,22");
  proof.assertions.back().rule = Rule::short_position;
  EXPECT_THAT(rejected(proof), HasSubstr("long"));
}

TEST_F(Forgeries, AMoveLeftUnanswered) {
  for (const char* position : {"8,14", "8,10,22"}) {
    Proof proof = proof_of(position);
    std::vector<std::int64_t>& premises = proof.assertions.back().premises;
    premises.back() = premises.front();
    EXPECT_THAT(rejected(proof), HasSubstr(position));
    premises.pop_back();
    EXPECT_THAT(rejected(proof), HasSubstr(position));
  }
}

TEST_F(Forgeries, AStolenStrategy) {
  // In {4,6} only 2 could win, and it eliminates 6. In {6,10}, 7, 8 and 14 could win too.
  write_proof(ending_in({}, {at("4"), Rule::stealing, 6}), "proof.h5");
  EXPECT_THAT(check_of("proof.h5").message, HasSubstr("Verified: {4} is N"));
  EXPECT_THAT(rejected(ending_in({}, {at("6"), Rule::stealing, 10})), HasSubstr("0 premises, and needs 3"));
  EXPECT_THAT(rejected(ending_in(proof_of("4,5"), {at("6"), Rule::stealing, 10, {1, 1, 1}})),
              HasSubstr("the move 7 needs the premise that {6,7,10} is N"));
  EXPECT_THAT(rejected(ending_in({}, {at("4,6"), Rule::stealing, 10})), HasSubstr("illegal"));
  EXPECT_THAT(rejected(ending_in({}, {at("4,6"), Rule::stealing, 2})), HasSubstr("single prime"));
  EXPECT_THAT(rejected(ending_in({}, {at("8,10"), Rule::stealing, 22})), HasSubstr("long"));
  EXPECT_THAT(rejected(ending_in({}, {at("8"), Rule::stealing, 12})), HasSubstr("not prime"));
  // {8,14} is P. Its move 20 is refuted only by moves that do not eliminate it.
  EXPECT_THAT(rejected(ending_in({}, {at("8,14"), Rule::stealing, 20})), HasSubstr("assertion 0, {8,14}"));
}

TEST_F(Forgeries, AWrongPeriod) {
  const Proof whole = proof_of("8,10,22");
  ASSERT_EQ(whole.replays.back().period, 4);
  Proof proof = whole;
  proof.replays.back().period = 3;
  proof.replays.back().rows += 100;
  EXPECT_THAT(rejected(proof), HasSubstr("no period"));
  proof = whole;
  --proof.replays.back().rows;
  EXPECT_THAT(rejected(proof), HasSubstr("even part"));
  proof = whole;
  proof.replays.erase(proof.replays.begin() + 2);
  EXPECT_THAT(rejected(proof), HasSubstr("even part"));

  // {8,30,34} looks periodic for thousands of rows, but is won by 49337.
  proof = proof_of("8,30,34");
  proof.replays.back() = {at("4,15,17"), 20'000, 8, 1000};
  EXPECT_THAT(rejected(proof), HasSubstr("{4,15,17}"));
}

TEST_F(Forgeries, TheoremsWithoutTheirHypotheses) {
  EXPECT_THAT(rejected(ending_in({}, {at("8,12,30,34"), Rule::pairing})), HasSubstr("{8,12,30,34}"));
  for (const char* position : {"3", "25", "5,7"})
    EXPECT_THAT(rejected(ending_in({}, {at(position), Rule::prime})), HasSubstr("assertion 0"));
  for (const char* position : {"2,3", "4,5,11", "4,6"})
    EXPECT_THAT(rejected(ending_in({}, {at(position), Rule::hutchings})), HasSubstr("assertion 0"));
  EXPECT_THAT(rejected(ending_in({}, {at("2,3"), Rule::over})), HasSubstr("assertion 0"));
  EXPECT_THAT(rejected(ending_in({}, {at("3"), Rule::short_position})), HasSubstr("assertion 0"));
}

TEST_F(Forgeries, AAssertionThatDependsOnItself) {
  Proof proof = proof_of("4,5");
  for (const std::int64_t premise : {1, 2, -1}) {
    proof.assertions.back().premises = {premise};
    EXPECT_THAT(rejected(proof), HasSubstr("earlier"));
  }
}

TEST_F(Forgeries, SizesThatNoMemoryHolds) {
  Proof proof = proof_of("8,10,22");
  for (Replay& replay : proof.replays) replay.rows = INT64_MAX;
  EXPECT_THAT(rejected(proof, Check::Status::not_checked), HasSubstr("needs more memory"));
  proof.replays = {{at("2147483646,2147483647"), 1}};
  EXPECT_THAT(rejected(proof), HasSubstr("is not listed before it"));
  EXPECT_THAT(rejected(ending_in({}, {at("2000000000,2000000001,2000000003"), Rule::member}),
                       Check::Status::not_checked),
              HasSubstr("too large"));
  const Finished verified = sylver({"verify", "forged.h5"});
  EXPECT_EQ(verified.status, 1);
  EXPECT_THAT(verified.error, HasSubstr("the proof was not checked"));
}

TEST_F(Forgeries, AListOfMovesOrAPeriod) {
  const auto check = [](const std::string& position, const MoveStatement& truth,
                        const MoveStatement& stated) {
    MemoryAccount memory;
    FactBase facts;
    write_proof(prove(at(position), facts, {}, {memory}, truth), "proof.h5");
    return check_of("proof.h5", stated).message;
  };
  for (const auto& [position, winners] : std::map<std::string, Numbers>{{"12,16,18,22,26", {8, 17, 19, 27}},
                                                                        {"4,10", {6}},
                                                                        {"2", {3}},
                                                                        {"6,15", {9}},
                                                                        {"8,30,34", {49337}}}) {
    EXPECT_THAT(check(position, {winners}, {winners}), HasSubstr("Its winning moves are")) << position;
    EXPECT_THAT(check(position, {winners}, {Numbers(winners.begin() + 1, winners.end())}),
                HasSubstr("the winning moves of"))
        << position;
  }
  EXPECT_THAT(check("12,16,18,22,26", {}, {Numbers{8}}), HasSubstr("was not checked"));
  EXPECT_THAT(check("{}", {Numbers{5}, 5}, {Numbers{5}, 5}), HasSubstr("Its winning moves up to 5 are {5}"));
  EXPECT_THAT(check("{6}", {Numbers{4}, 4}, {Numbers{4}}), HasSubstr("nothing in it bounds the moves"));

  const Verdict verdict = solve(at("8,10,22"));
  const auto with_period = [&](Number period, Number start) {
    return check("8,10,22", {}, {.period = period, .period_start = start});
  };
  EXPECT_THAT(with_period(8, verdict.period_start.value()), HasSubstr("the least period 8"));
  EXPECT_THAT(with_period(16, verdict.period_start.value()), HasSubstr("is 8, not 16"));
  EXPECT_THAT(with_period(8, verdict.period_start.value() - 2), HasSubstr("does not hold from"));
}

TEST_F(Forgeries, ATruncatedOrDamagedFile) {
  write_proof(proof_of("8,10,22"), "proof.h5");
  const std::string bytes = read_file("proof.h5");
  for (const std::size_t length : {std::size_t{100}, bytes.size() / 2, bytes.size() - 1}) {
    const Check check = check_of(write("cut.h5", bytes.substr(0, length)));
    EXPECT_EQ(check.status, Check::Status::invalid) << length;
    EXPECT_THAT(check.message, HasSubstr("damaged"));
  }
  // A changed byte may be padding. But the checker never dies, and never proves anything else.
  int refused = 0;
  for (std::size_t place = 1; place < bytes.size(); place += bytes.size() / 40) {
    std::string damaged = bytes;
    damaged[place] = static_cast<char>(~damaged[place]);
    const Check check = check_of(write("damaged.h5", damaged));
    refused += check.status == Check::Status::valid ? 0 : 1;
    EXPECT_NE(check.status, Check::Status::not_checked) << check.message;
    EXPECT_THAT(check.message, testing::ContainsRegex(
                                   "^Verified: .8,10,22. is P|the file is damaged|is not a sylver proof"));
  }
  EXPECT_GT(refused, 0);
}

}  // namespace
}  // namespace sylver
