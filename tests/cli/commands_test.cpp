#include "cli/command.hpp"
#include "support/support.hpp"

namespace sylver {
namespace {

using Commands = InFolder;

TEST_F(Commands, SolveSaysWhoWins) {
  EXPECT_THAT(sylver({"solve", "9", "11"}).out,
              HasSubstr("{9,11} is N: the player to move wins.\nWinning moves: 13, 30; no other move wins."));
  EXPECT_THAT(sylver({"solve", "{4,5,11}"}).out, HasSubstr("is P: the player to move loses"));
  EXPECT_THAT(sylver({"solve", "9", "11", "--moves", "least"}).out, HasSubstr("13; others may win too"));
}

TEST_F(Commands, SolveReadsAFileAndPrintsJson) {
  const std::vector<Json> rows =
      sylver({"solve", "--json", "--file", write("list.txt", "4 5\n65537 65539\n")}).rows();
  ASSERT_EQ(rows.size(), 2U);
  EXPECT_EQ(rows[0]["winning_moves"], Json({11}));
  EXPECT_EQ(rows[1]["frobenius"], 4295098367);
  EXPECT_EQ(rows[1]["moves_complete"], false);
  EXPECT_EQ(sylver({"solve", "--strict", "--file", "list.txt"}).status, 1);
  EXPECT_THAT(sylver({"solve", "--file", write("empty.txt", "")}).error, HasSubstr("lists no positions"));
  EXPECT_THAT(sylver({"solve", "--file", write("bad.txt", "4 5\n\n4 x\n")}).error,
              HasSubstr("bad.txt:3: '4 x' is not a position"));
}

TEST_F(Commands, InfoShowsTheGridAndTheMates) {
  const std::string text = sylver({"info", "4", "5", "11"}).out;
  EXPECT_THAT(text, HasSubstr("(2,3) (6,7)\n"));
  EXPECT_THAT(text, HasSubstr("  .  1  2  3\n  .  .  6  7\n"));
  const Json facts = sylver({"info", "42", "78", "24", "--json"}).rows().front();
  EXPECT_EQ(facts["legal_multiples"], Json({6, 12, 18, 30, 36, 54, 60}));
  EXPECT_THAT(sylver({"info", "4", "6"}).out,
              testing::AllOf(HasSubstr("and short"), HasSubstr("(2,3) (5,7) (9,11) (13,15)")));
  EXPECT_THAT(sylver({"info", "8", "10", "22"}).out, HasSubstr("and long"));
  for (const char* edge : {"1", "{}", "2", "65537 65539", "20000003 20000011 20000023"})
    EXPECT_EQ(sylver({"info", edge}).status, 0) << edge;
}

TEST_F(Commands, ExportMarksIncompleteLists) {
  ASSERT_EQ(run("[[table]]\nname = 't'\nkind = 'list'\npositions = ['9 11', '2 3', '65537 65539']").status,
            0);
  const Words command{"export", "results/job.h5", "--columns", "position,winning_moves,limit", "--format"};
  const auto exported = [&](const std::string& format) {
    Words words = command;
    words.push_back(format);
    return sylver(words).out;
  };
  EXPECT_EQ(
      exported("csv"),
      "position,winning_moves,limit\n\"{9,11}\",\"[13,30]\",\n\"{2,3}\",[],\n\"{65537,65539}\",[...],size\n");
  EXPECT_THAT(exported("tsv"), HasSubstr("{9,11}\t[13,30]\t\n"));
  EXPECT_THAT(exported("json"), HasSubstr(R"("winning_moves":[],"limit":"size","moves_complete":false)"));
}

TEST_F(Commands, BadUsageExitsWithTwo) {
  const std::map<Words, std::string> messages{{{"slove"}, "did you mean 'solve'"},
                                              {{"solve"}, "position is missing"},
                                              {{"solve", "-3"}, "positive"},
                                              {{"solve", "9", "--max-mov", "3"}, "did you mean '--max-move'"},
                                              {{"solve", "9", "--threads", "0"}, "--threads: '0'"},
                                              {{"solve", "9", "--threads"}, "--threads"},
                                              {{"run", "gone.toml"}, "gone.toml: No such file"},
                                              {{"export", "gone.h5"}, "gone.h5: No such file"}};
  for (const auto& [words, message] : messages) {
    const Finished finished = sylver(words);
    EXPECT_EQ(finished.status, 2) << message;
    EXPECT_THAT(finished.error, HasSubstr(message));
    EXPECT_THAT(finished.out, IsEmpty());
  }
}

TEST_F(Commands, EachHasHelpWithAnExample) {
  for (const Command& command : commands())
    EXPECT_THAT(sylver({command.name, "--help"}).out, HasSubstr("Examples:\n  sylver " + command.name));
}

}  // namespace
}  // namespace sylver
