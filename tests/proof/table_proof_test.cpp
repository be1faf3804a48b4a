// One proof of a whole table.
#include "proof/checker.hpp"
#include "support/support.hpp"

namespace sylver {
namespace {

class TableProofs : public InFolder {
 protected:
  static constexpr const char* kMixed =
      "[[table]]\nname = 't'\nkind = 'list'\npositions = ['9,11', '4,5,11', '1', '4,6', '8,10,22', "
      "'10,16,24', '7', '9,11']\n"
      "[[table]]\nname = 'u'\nkind = 'list'\nmoves = 'none'\npositions = ['1001,1002', '5,7,11', '9,11']\n";

  static TableProof proof_of(const std::vector<Statement>& rows, const SearchOptions& options = {},
                             std::uint64_t bytes = 1 << 30) {
    FactBase facts;
    MemoryAccount memory(bytes);
    return prove_rows(rows, facts, options, {memory});
  }

  static Finished verified(const Proof& proof) {
    write_proof(proof, "proof.h5");
    return sylver({"verify", "proof.h5"});
  }
};

TEST_F(TableProofs, StateEveryRowAndListedMove) {
  run(kMixed);
  const Finished proved = sylver({"prove", "results/job.h5", "--output", "proof.h5"});
  ASSERT_EQ(proved.status, 0) << proved.error;
  std::map<Position, Statement> stated;
  for (const Statement& statement : subject_of(TableFileReader("proof.h5", kProofFormat)).statements)
    stated[statement.position] = statement;
  EXPECT_EQ(stated.size(), 9U);
  for (const Json& row : table("t")) {
    const Statement& statement = stated.at(Position(row["position"].get<Numbers>()));
    EXPECT_EQ(to_string(statement.outcome), row["outcome"].get<std::string>());
    EXPECT_EQ(statement.winning_moves, row["winning_moves"].get<Numbers>());
  }
  const Finished checked = sylver({"verify", "proof.h5", "--list"});
  EXPECT_EQ(checked.status, 0) << checked.error;
  EXPECT_THAT(checked.out,
              testing::AllOf(HasSubstr("outcomes of 9 positions"), HasSubstr("{9,11} is N, won by 13, 30\n"),
                             HasSubstr("{4,6} is P\n")));
  EXPECT_EQ(sylver({"facts", "store", "--add", "proof.h5"}).status, 0);

  EXPECT_THAT(sylver({"prove", "results/job.h5", "--table", "u", "--output", "proof.h5"}).error,
              HasSubstr("kept as proof.h5.old"));
  EXPECT_EQ(subject_of(TableFileReader("proof.h5", kProofFormat)).statements.size(), 3U);
}

TEST_F(TableProofs, NameWhatTheyDoNotProve) {
  run("[[table]]\nname = 't'\nkind = 'list'\npositions = ['4,5', '8,30,34']\nmax_move = 100");
  const Finished proved = sylver({"prove", "results/job.h5", "--output", "proof.h5"});
  EXPECT_EQ(proved.status, 0);
  EXPECT_THAT(proved.out, HasSubstr("Not proved: {8,30,34}, since the table has it as unknown."));
  EXPECT_EQ(sylver({"prove", "results/job.h5", "--output", "proof.h5", "--strict"}).status, 1);

  run("[[table]]\nname = 't'\nkind = 'list'\npositions = ['4,5', '8,10,22', '8,10']\nmoves = 'any'",
      {"--overwrite"});
  const Finished limited = sylver(
      {"prove", "results/job.h5", "--output", "proof.h5", "--overwrite", "--max-move", "5", "--no-theorems"});
  EXPECT_EQ(limited.status, 1);
  EXPECT_THAT(
      limited.out,
      HasSubstr("Not proved: {8,10,22}, since the search of {8,10,22} was cut short by the limit on moves"));
  EXPECT_EQ(sylver({"verify", "proof.h5"}).status, 0);
}

using TableProofsSlow = TableProofs;

TEST_F(TableProofsSlow, LeaveOutARowWhoseProofIsTooLarge) {
  const TableProof table =
      proof_of({{at("4 5"), Outcome::N, {11}}, {at("16 20 28 86 105"), Outcome::P}, {at("4 6"), Outcome::P}},
               {.time_limit = std::nullopt, .engine = Engine::sweep}, 12 << 20);
  ASSERT_EQ(table.left_out.size(), 1U);
  EXPECT_EQ(table.left_out.front().position, at("16 20 28 86 105"));
  EXPECT_EQ(table.left_out.front().limit, Limit::memory);
  EXPECT_THAT(verified(table.proof).out, HasSubstr("outcomes of 2 positions"));
}

TEST_F(TableProofs, BelieveNoRow) {
  for (const Statement& wrong : std::vector<Statement>{
           {at("4 5"), Outcome::P}, {at("4 5 11"), Outcome::N}, {at("9 11"), Outcome::N, {13, 14}}})
    EXPECT_THROW(proof_of({wrong}), Contradiction) << wrong.position;
}

TEST_F(TableProofs, WithAForgedStatementAreRejected) {
  const Proof sound = proof_of({{at("9 11"), Outcome::N, {13, 30}}, {at("4 6"), Outcome::P}}).proof;
  ASSERT_EQ(verified(sound).status, 0);
  const std::vector<std::pair<Statement, std::string>> forgeries{
      {{at("9 11"), Outcome::P}, "no assertion proves that {9,11} is P"},
      {{at("5 7"), Outcome::N}, "no assertion proves that {5,7} is N"},
      {{at("9 11"), Outcome::N, {13, 14}}, "no assertion proves that {9,11,14} is P"},
      {{at("4 6"), Outcome::P, {4}}, "the move 4 is illegal"},
      {{at("9 11"), Outcome::N, {1}}, "naming 1 loses"},
      {{at("9 11"), Outcome::N, {13, 13}}, "do not ascend"},
      {{at("9 11"), Outcome::N, {13}}, "stated twice"},
      {{at("9 11"), Outcome::unknown}, "neither P nor N"}};
  for (const auto& [statement, complaint] : forgeries) {
    Proof forged = sound;
    forged.statements.insert(forged.statements.begin() + 1, statement);
    const Finished checked = verified(forged);
    EXPECT_EQ(checked.status, 1);
    EXPECT_THAT(checked.error, HasSubstr(complaint));
  }
}

TEST_F(TableProofs, NeverReplaceTheResult) {
  run(kMixed);
  EXPECT_THAT(
      sylver({"prove", "results/job.h5", "--output", "results/../results/job.h5", "--overwrite"}).error,
      HasSubstr("would replace the result"));
  EXPECT_THAT(sylver({"prove", "absent.h5", "--output", "proof.h5"}).error, HasSubstr("absent.h5"));
}

TEST_F(TableProofs, OfFormatTwoStayValid) {
  EXPECT_THAT(sylver({"verify", source_path("tests/fixtures/proof-2.h5"), "--list"}).out,
              HasSubstr("{4,5} is N, won by 11\n"));
}

}  // namespace
}  // namespace sylver
