// The proofs and the store of facts in results/.
#include "base/text/strings.hpp"
#include "proof/proof.hpp"
#include "support/jobs.hpp"

namespace sylver {
namespace {

using ShippedSlow = InFolder;

TEST_F(ShippedSlow, TheQuickProofsAreValid) {
  for (const auto& [name, outcome] :
       std::map<std::string, std::string>{{"12-27", "N"}, {"16-30-50", "P"}, {"18-24-33", "P"}}) {
    const Finished checked = sylver({"verify", source_path("results/proofs/" + name + ".h5")});
    EXPECT_EQ(checked.status, 0) << checked.error;
    EXPECT_THAT(checked.out, HasSubstr("Verified: {" + replace_all(name, "-", ",") + "} is " + outcome));
  }
}

// The checker takes too long on these proofs, but what they state is quickly read.
void expect_proof_of_printed_answers(const std::string& table, const Position& start) {
  const Subject subject =
      subject_of(TableFileReader(source_path("results/proofs/" + table + ".h5"), kProofFormat));
  int answers = 0;
  for (const std::string& line : split(read_file(source_path("results/" + table + ".md")), '\n')) {
    // A row is: | move | answer | reaches |
    const std::vector<std::string> cells = split(replace_all(line, " ", ""), '|');
    if (cells.size() < 3 || !is_whole_number(cells[1]) || !is_whole_number(cells[2])) continue;
    const Statement printed{start.play(std::stoll(cells[1])), Outcome::N, {std::stoll(cells[2])}};
    EXPECT_EQ(std::ranges::count(subject.statements, printed), 1) << table << ": " << line;
    ++answers;
  }
  EXPECT_EQ(answers, std::ssize(subject.statements)) << table;
}

TEST(Shipped, EveryPrintedAnswerIsStatedByTheProofOfItsTable) {
  expect_proof_of_printed_answers("opening-16", at("16"));
  expect_proof_of_printed_answers("answers-to-40", at("16 40"));
}

TEST_F(ShippedSlow, TheStoreIsConsistentAndKnowsEveryProvedPosition) {
  fs::copy(source_path("results/facts"), "facts");
  const Finished listed = sylver({"facts", "facts", "--format", "tsv", "--where",
                                  "outcome == P or gcd == 3 and outcome == N", "--columns", "position"});
  ASSERT_EQ(listed.status, 0);
  EXPECT_EQ(listed.error, "");
  int proofs = 0;
  for (const fs::path& proof : fs::directory_iterator(source_path("results/proofs"))) {
    const Subject subject = subject_of(TableFileReader(proof, kProofFormat));
    if (subject.is_of_table) continue;
    EXPECT_THAT(listed.out, HasSubstr(subject.statements.at(0).position.to_string()));
    ++proofs;
  }
  EXPECT_GE(proofs, 5);
}

}  // namespace
}  // namespace sylver
